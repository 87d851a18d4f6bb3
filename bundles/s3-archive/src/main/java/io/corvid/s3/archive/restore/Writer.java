package io.corvid.s3.archive.restore;

import static java.util.Objects.requireNonNull;

import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.record.Timer;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Writes a restore's records with no transaction, which would leave aborted ones for readers to see. Instead each
 * partition always holds the first so many of its records, and every offset is checked. It is for one thread.
 */
public final class Writer implements AutoCloseable {
    private static final int BATCH = 512 << 10;

    /** After this the run ends, and the next finds out what is wrong: a topic may have been deleted. */
    private static final Duration STALL = Duration.ofMinutes(1);

    private final Cluster cluster;
    private final AtomicLong unsettled = new AtomicLong();
    private final Map<TopicPartition, Long> next;
    private final Producer<byte[], byte[]> producer;
    private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();

    /** @param ends the offset at which each partition goes on */
    public Writer(Cluster cluster, Map<TopicPartition, Long> ends, String compression) throws IOException {
        this.cluster = cluster;
        next = new HashMap<>(ends);
        producer = cluster.connect(settings -> {
            settings.put("acks", "all");
            settings.put("enable.idempotence", true);
            // No batch may pass one that has failed, and none is given up while it may yet arrive.
            settings.put("max.in.flight.requests.per.connection", 1);
            settings.put("delivery.timeout.ms", Integer.MAX_VALUE);
            settings.put("max.block.ms", STALL.toMillis());
            settings.put("compression.type", compression);
            settings.put("batch.size", BATCH);
            settings.put("linger.ms", 5);
            settings.put("send.buffer.bytes", -1);
            settings.put("max.request.size", TopicSettings.LARGEST_RECORD / 2);
            settings.put("buffer.memory", TopicSettings.LARGEST_RECORD / 2);
            return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        });
    }

    public void write(Restoration.Batch batch) throws IOException {
        TopicPartition partition = batch.partition();
        long offset = requireNonNull(next.get(partition));
        next.put(partition, offset + batch.items().size());
        try {
            for (Item item : batch.items()) {
                check();
                unsettled.incrementAndGet();
                long expected = offset++;
                long timestamp = item.timestamp();
                producer.send(
                        new ProducerRecord<>(
                                partition.topic(),
                                partition.partition(),
                                timestamp < 0 ? null : timestamp,
                                item.key(),
                                item.value(),
                                item.headers()),
                        (stored, refusal) -> settle(partition, expected, timestamp, stored, refusal));
            }
        } catch (KafkaException | IllegalStateException e) {
            check();
            throw cluster.explain("write to " + partition, e);
        }
    }

    private void settle(
            TopicPartition partition, long offset, long timestamp, RecordMetadata stored, @Nullable Exception refusal) {
        if (refusal != null) {
            fail(cluster.explain("write to " + partition, refusal));
        } else if (stored.hasOffset() && stored.offset() != offset) {
            fail(new IOException("another client has written to " + partition
                    + " during the restore. Stop it, delete the topic, and restore again"));
        } else if (timestamp >= 0 && stored.timestamp() != timestamp) {
            fail(new IOException(
                    partition + " has replaced a record's timestamp. Delete the topic, and restore again"));
        }
        unsettled.decrementAndGet();
    }

    /** Closing here, on the producer's own thread, keeps every later batch from being sent. */
    private void fail(IOException why) {
        if (failure.compareAndSet(null, why)) {
            producer.close(Duration.ZERO);
        }
    }

    private void check() throws IOException {
        IOException why = failure.get();
        if (why != null) {
            throw why;
        }
    }

    /** Returns when all is stored, with the offset after each partition's last record. */
    public Map<TopicPartition, Long> finish() throws IOException {
        Timer stall = new Timer();
        for (long before = 0; unsettled.get() > 0 && failure.get() == null; TargetTopics.pause(Duration.ofMillis(5))) {
            if (unsettled.get() != before) {
                before = unsettled.get();
                stall.waitFor(STALL);
            } else if (stall.isDue()) {
                throw ClusterException.notYet("the cluster has taken no record for a minute");
            }
        }
        check();
        return Map.copyOf(next);
    }

    @Override
    public void close() {
        Utils.closeQuietly(() -> producer.close(Duration.ZERO), "a producer");
    }
}
