package io.corvid.console.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.console.web.Problem;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/**
 * What a group has before it in one partition, by its offsets.
 *
 * @param from its offset, or the partition's start if retention has passed that
 */
public record Unread(TopicPartition partition, long from, long end) {
    private static final Duration LIMIT = Duration.ofSeconds(2);
    private static final int MOST_LOOKS = 200;

    public static Unread of(TopicPartition partition, long committed, Range range) {
        return new Unread(partition, Math.min(range.end(), Math.max(committed, range.start())), range.end());
    }

    public long offsets() {
        return end - from;
    }

    /**
     * Looks at the first record of each, for a limited time and number.
     *
     * @return its timestamp, or nothing if there are only markers and aborted records. What it could not tell is left
     *     out
     */
    public static Map<Unread, OptionalLong> lookAt(Collection<Unread> all, Readers readers) {
        List<Unread> pending = all.stream()
                .filter(each -> each.offsets() > 0)
                .distinct()
                .limit(MOST_LOOKS)
                .collect(toCollection(ArrayList::new));
        try {
            return pending.isEmpty() || !readers.areIdle() ? Map.of() : readers.use(reader -> lookAt(pending, reader));
        } catch (IOException | Problem e) {
            return Map.of(); // Then the offsets count.
        }
    }

    private static Map<Unread, OptionalLong> lookAt(List<Unread> pending, Reader reader) {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        Map<TopicPartition, Range> stable =
                reader.ranges(pending.stream().map(Unread::partition).collect(toSet()));
        Map<Unread, OptionalLong> found = new HashMap<>();
        while (!pending.isEmpty() && deadline - System.nanoTime() > 0) {
            // A consumer is at one offset of a partition at a time.
            Map<TopicPartition, Unread> round =
                    pending.stream().collect(toMap(Unread::partition, each -> each, (one, other) -> one));
            pending.removeAll(round.values());
            look(round, stable, reader, deadline, found);
        }
        return found;
    }

    private static void look(
            Map<TopicPartition, Unread> round,
            Map<TopicPartition, Range> stable,
            Spans reader,
            long deadline,
            Map<Unread, OptionalLong> found) {
        Map<TopicPartition, Range> spans = new HashMap<>();
        round.forEach((partition, unread) -> spans.put(
                partition,
                new Range(
                        unread.from(),
                        Math.min(
                                unread.end(),
                                requireNonNull(stable.get(partition)).end()))));
        Map<TopicPartition, Long> reached = reader.read(
                spans,
                record -> {
                    found.put(
                            round.get(new TopicPartition(record.topic(), record.partition())),
                            OptionalLong.of(record.timestamp()));
                    return false;
                },
                deadline);
        round.values().stream()
                .filter(unread -> reached.getOrDefault(unread.partition(), 0L) >= unread.end())
                .forEach(unread -> found.putIfAbsent(unread, OptionalLong.empty()));
    }
}
