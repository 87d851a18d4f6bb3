package io.corvid.s3.archive.record;

import io.corvid.s3.archive.format.Item;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Reads committed records. */
public final class Readers {
    private static final Duration POLL = Duration.ofMillis(50);

    /** Takes records in their order. */
    public interface Visitor {
        /** Returns whether to go on. */
        boolean visit(Item item) throws IOException;
    }

    private Readers() {}

    public static Consumer<byte[], byte[]> open(Cluster cluster, Map<String, Object> more) throws IOException {
        return cluster.connect(settings -> {
            settings.put("isolation.level", "read_committed");
            settings.put("auto.offset.reset", "earliest");
            settings.put("allow.auto.create.topics", false);
            settings.put("enable.auto.commit", false);
            settings.put("default.api.timeout.ms", (int) Cluster.LIMIT.toMillis());
            settings.put("fetch.max.wait.ms", (int) POLL.toMillis());
            settings.put("fetch.max.bytes", 16 << 20);
            settings.put("max.poll.records", 10_000);
            settings.put("receive.buffer.bytes", -1);
            settings.putAll(more);
            return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        });
    }

    /** Where the records end that no open transaction holds back. */
    public static long stableEnd(Cluster cluster, TopicPartition partition) throws IOException {
        ListOffsetsOptions committed = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
        return cluster.ask(
                        "read " + partition,
                        admin -> admin.listOffsets(Map.of(partition, OffsetSpec.latest()), committed)
                                .partitionResult(partition))
                .offset();
    }

    /** Shows the records in a range of offsets. Returns whether the visitor has seen them all. */
    public static boolean scan(
            Cluster cluster, Consumer<byte[], byte[]> reader, TopicPartition partition, Range range, Visitor visitor)
            throws IOException {
        try {
            reader.assign(List.of(partition));
            reader.seek(partition, range.start());
            long progressNanos = System.nanoTime();
            for (long position = range.start(); position < range.end(); ) {
                for (ConsumerRecord<byte[], byte[]> record : reader.poll(POLL)) {
                    if (record.offset() < range.end() && !visitor.visit(Item.of(record))) {
                        return false;
                    }
                }
                long before = position;
                position = reader.position(partition);
                if (position != before) {
                    progressNanos = System.nanoTime();
                } else if (System.nanoTime() - progressNanos > Cluster.LIMIT.toNanos()) {
                    throw ClusterException.notYet(partition + " cannot be read past offset " + position
                            + ": it has no leader, or an open transaction");
                }
            }
            return true;
        } catch (KafkaException e) {
            throw cluster.explain("read " + partition, e);
        }
    }

    /** It closes also on a thread that has been interrupted. */
    public static void close(@Nullable Consumer<?, ?> reader, Duration limit) {
        boolean interrupted = Thread.interrupted();
        if (reader != null) {
            Utils.closeQuietly(() -> reader.close(CloseOptions.timeout(limit)), "a consumer");
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
