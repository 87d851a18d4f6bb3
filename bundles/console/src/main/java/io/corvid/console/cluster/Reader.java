package io.corvid.console.cluster;

import static java.util.stream.Collectors.toMap;

import io.corvid.transfer.cluster.Range;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.TopicPartition;

/** One turn with a consumer. Its methods throw Kafka's own exceptions. */
public record Reader(Consumer<byte[], byte[]> consumer) implements Spans {
    private static final Duration POLL = Duration.ofMillis(50);

    /** What can be read now, which ends before any open transaction. */
    public Map<TopicPartition, Range> ranges(Collection<TopicPartition> partitions) {
        Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
        Map<TopicPartition, Range> ranges = new HashMap<>();
        consumer.endOffsets(partitions)
                .forEach((partition, end) ->
                        ranges.put(partition, new Range(Math.min(end, starts.getOrDefault(partition, end)), end)));
        return ranges;
    }

    /** The first offset at or after the time, or else the range's end. */
    public Map<TopicPartition, Long> offsetsAt(long millis, Map<TopicPartition, Range> ranges) {
        Map<TopicPartition, OffsetAndTimestamp> found =
                consumer.offsetsForTimes(ranges.keySet().stream().collect(toMap(each -> each, each -> millis)));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        ranges.forEach((partition, range) -> offsets.put(
                partition,
                Optional.ofNullable(found.get(partition))
                        .map(OffsetAndTimestamp::offset)
                        .orElse(range.end())));
        return offsets;
    }

    @Override
    public Map<TopicPartition, Long> read(
            Map<TopicPartition, Range> spans, Predicate<ConsumerRecord<byte[], byte[]>> sink, long deadlineNanos) {
        Map<TopicPartition, Long> reached = new HashMap<>();
        spans.forEach((partition, span) -> reached.put(partition, span.start()));
        Map<TopicPartition, Range> open = new HashMap<>(spans);
        open.values().removeIf(span -> span.start() >= span.end());
        if (open.isEmpty()) {
            return reached;
        }
        consumer.assign(open.keySet());
        open.forEach((partition, span) -> consumer.seek(partition, span.start()));
        consumer.resume(open.keySet());
        while (!open.isEmpty() && deadlineNanos - System.nanoTime() > 0) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            List<TopicPartition> done = new ArrayList<>();
            records.nextOffsets().forEach((partition, next) -> {
                Range span = open.get(partition);
                if (span != null) {
                    OptionalLong refused = feed(
                            records.records(partition), span, sink.and(any -> deadlineNanos - System.nanoTime() > 0));
                    reached.put(partition, refused.orElse(Math.min(next.offset(), span.end())));
                    if (refused.isPresent() || next.offset() >= span.end()) {
                        done.add(partition);
                    }
                }
            });
            consumer.pause(done);
            done.forEach(open::remove);
        }
        return reached;
    }

    /** Returns the offset after the record for which the sink said false, if it did. */
    private static OptionalLong feed(
            List<ConsumerRecord<byte[], byte[]>> records, Range span, Predicate<ConsumerRecord<byte[], byte[]>> sink) {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (record.offset() >= span.start() && record.offset() < span.end() && !sink.test(record)) {
                return OptionalLong.of(record.offset() + 1);
            }
        }
        return OptionalLong.empty();
    }
}
