package io.corvid.console.messages;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.console.cluster.Spans;
import io.corvid.transfer.cluster.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

class ScanTest {
    private static final long BEYOND_AN_INT = 1L << 32;

    /** Partitions with gaps. A hurried one ends some reads early, as when the time is up. */
    private record Log(List<Message> records, Random random, boolean hurried) implements Spans {
        static Log of(Random random, boolean hurried) {
            List<Message> records = new ArrayList<>();
            int partitions = 1 + random.nextInt(6);
            long[] ends = new long[partitions];
            for (int time = 0, count = random.nextInt(400); time < count; time++) {
                int partition = Math.min(random.nextInt(partitions), random.nextInt(partitions));
                ends[partition] += random.nextInt(20) == 0 ? 1 + random.nextInt(100_000) : 1;
                records.add(new Message(
                        partition, BEYOND_AN_INT + ends[partition], time, Content.NONE, Content.NONE, List.of(), 0));
            }
            return new Log(records, random, hurried);
        }

        Message find(ConsumerRecord<byte[], byte[]> record) {
            return records.stream()
                    .filter(each -> each.partition() == record.partition() && each.offset() == record.offset())
                    .findAny()
                    .orElseThrow();
        }

        @Override
        public Map<TopicPartition, Long> read(
                Map<TopicPartition, Range> spans, Predicate<ConsumerRecord<byte[], byte[]>> sink, long deadlineNanos) {
            Map<TopicPartition, Long> reached = new HashMap<>();
            spans.forEach((partition, span) -> reached.put(
                    partition,
                    records.stream()
                            .filter(each -> each.partition() == partition.partition()
                                    && each.offset() >= span.start()
                                    && each.offset() < span.end())
                            .filter(each ->
                                    !sink.test(new ConsumerRecord<>("t", each.partition(), each.offset(), null, null))
                                            || (hurried && random.nextInt(10) == 0))
                            .findFirst()
                            .map(last -> last.offset() + 1)
                            .orElse(span.end())));
            return reached;
        }

        List<Message> allPages(boolean backward, int every) {
            int limit = 1 + random.nextInt(60);
            Scan scan = new Scan(this, record -> record.offset() % every == 0, this::find, backward, limit);
            Map<TopicPartition, Range> rest = new HashMap<>();
            records.forEach(each ->
                    rest.put(new TopicPartition("t", each.partition()), new Range(BEYOND_AN_INT, each.offset() + 1)));
            List<Message> all = new ArrayList<>();
            boolean more = true;
            while (more) {
                Scan.Page page =
                        scan.of(rest, System.nanoTime() + (hurried && random.nextBoolean() ? 0 : Long.MAX_VALUE / 2));
                assertThat(page.messages().size()).isBetween(page.more() && !hurried ? limit : 0, limit);
                all.addAll(page.messages());
                rest.replaceAll((partition, range) -> {
                    long cursor = page.cursor().get(partition.partition());
                    return backward ? new Range(range.start(), cursor) : new Range(cursor, range.end());
                });
                more = page.more();
            }
            return all;
        }

        List<Message> expected(boolean backward, int every) {
            Comparator<Message> byTime = comparingLong(Message::timestamp);
            return records.stream()
                    .filter(each -> each.offset() % every == 0)
                    .sorted(backward ? byTime.reversed() : byTime)
                    .toList();
        }
    }

    @Property(seed = "8", tries = 300)
    void pagesAreFullAndGiveEveryMatchInTheOrderOfTime(@ForAll long seed, @ForAll boolean backward) {
        Log log = Log.of(new Random(seed), false);
        int every = 1 + log.random().nextInt(5);

        assertThat(log.allPages(backward, every)).isEqualTo(log.expected(backward, every));
    }

    @Property(seed = "8", tries = 100)
    void howeverSoonTheTimeIsUpEachMatchComesOnceAndInItsPartitionsOrder(@ForAll long seed, @ForAll boolean backward) {
        Log log = Log.of(new Random(seed), true);
        int every = 1 + log.random().nextInt(5);
        Comparator<Message> byPartition = Comparator.comparingInt(Message::partition);

        assertThat(log.allPages(backward, every).stream().sorted(byPartition))
                .containsExactlyElementsOf(log.expected(backward, every).stream()
                        .sorted(byPartition)
                        .toList());
    }
}
