package io.corvid.transfer.journal;

import static java.util.Objects.requireNonNull;

import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** A compacted topic of entries, each on a {@link Shelf}. It is thread-safe. */
public final class Journal implements AutoCloseable {
    /** Short segments, since only closed ones are compacted and a start reads the whole topic. */
    private static final Map<String, String> SETTINGS = Map.of(
            "cleanup.policy",
            "compact",
            "segment.bytes",
            "16777216",
            "segment.ms",
            "3600000",
            "max.message.bytes",
            "8388608");

    /** A mirror's group is one record, with some 200 bytes for each of its partitions before compression. */
    private static final int LARGEST_RECORD = 24 << 20;

    /** Less than the day for which Kafka keeps the record of a removal. */
    private static final Duration FOLLOWED = Duration.ofHours(1);

    private static final int LIMIT_MILLIS = (int) Cluster.LIMIT.toMillis();

    private final Cluster cluster;
    private final TopicPartition partition;
    private final Map<String, String> values = new HashMap<>();
    private final Object writing = new Object();
    private volatile @Nullable Consumer<String, String> consumer;
    private volatile @Nullable Producer<String, String> producer;
    private volatile boolean closed;
    private long readNanos;

    public Journal(Cluster cluster, String topic) {
        this.cluster = cluster;
        partition = new TopicPartition(topic, 0);
    }

    /** All that anyone had written when it was called. A journal that does not exist is empty. */
    public synchronized Entries read() throws IOException {
        if (System.nanoTime() - readNanos > FOLLOWED.toNanos()) {
            disconnect();
        }
        readNanos = System.nanoTime();
        try {
            readToEnd(reader());
            return Entries.of(values, partition.topic());
        } catch (KafkaException e) {
            disconnect();
            throw cluster.explain("read " + partition.topic(), e);
        }
    }

    private void readToEnd(Consumer<String, String> reader) {
        if (reader.assignment().isEmpty()) {
            if (reader.partitionsFor(partition.topic()).isEmpty()) {
                return;
            }
            reader.assign(List.of(partition));
            reader.seekToBeginning(List.of(partition));
        }
        long end = requireNonNull(reader.endOffsets(List.of(partition)).get(partition));
        if (reader.position(partition) > end) {
            throw new KafkaException("it has been made anew");
        }
        long progressNanos = System.nanoTime();
        while (reader.position(partition) < end) {
            for (ConsumerRecord<String, String> record : reader.poll(Duration.ofMillis(100))) {
                values.compute(String.valueOf(record.key()), (key, old) -> record.value());
                progressNanos = System.nanoTime();
            }
            if (System.nanoTime() - progressNanos > Cluster.LIMIT.toNanos()) {
                throw new TimeoutException("its end was not reached");
            }
        }
    }

    private Consumer<String, String> reader() throws IOException {
        requireOpen();
        Consumer<String, String> reader = consumer;
        if (reader == null) {
            reader = cluster.connect(settings -> {
                settings.putAll(Map.of(
                        "allow.auto.create.topics",
                        false,
                        "auto.offset.reset",
                        "none",
                        "default.api.timeout.ms",
                        LIMIT_MILLIS,
                        "fetch.max.wait.ms",
                        10,
                        "max.poll.records",
                        10_000,
                        "client.id",
                        settings.get("client.id") + "|" + partition.topic()));
                return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
            });
            consumer = reader;
        }
        return reader;
    }

    /** Returns when the changes are stored, in their order. */
    public void write(Changes changes) throws IOException {
        if (changes.isEmpty()) {
            return;
        }
        String action = "write " + partition.topic();
        List<Future<RecordMetadata>> sent = new ArrayList<>();
        try {
            Producer<String, String> writer = writer();
            for (Map.Entry<String, @Nullable String> change : changes.texts().entrySet()) {
                Future<RecordMetadata> receipt =
                        writer.send(new ProducerRecord<>(partition.topic(), 0, change.getKey(), change.getValue()));
                sent.add(receipt);
                if (receipt.isDone()) {
                    // With no metadata each send would wait as long as this one has.
                    cluster.await(action, receipt, 0);
                }
            }
        } catch (KafkaException | IllegalStateException e) {
            throw cluster.explain(action, e);
        }
        long deadline = System.nanoTime() + Cluster.LIMIT.toNanos();
        for (Future<RecordMetadata> receipt : sent) {
            cluster.await(action, receipt, deadline);
        }
    }

    private Producer<String, String> writer() throws IOException {
        synchronized (writing) {
            requireOpen();
            Producer<String, String> writer = producer;
            if (writer == null) {
                new Topics(cluster).ensure(partition.topic(), SETTINGS);
                writer = cluster.connect(settings -> {
                    settings.putAll(Map.of(
                            "compression.type",
                            "lz4",
                            "max.request.size",
                            LARGEST_RECORD,
                            "max.block.ms",
                            LIMIT_MILLIS,
                            "request.timeout.ms",
                            LIMIT_MILLIS / 2,
                            "delivery.timeout.ms",
                            LIMIT_MILLIS));
                    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
                });
                producer = writer;
            }
            return writer;
        }
    }

    private void requireOpen() throws InterruptedIOException {
        if (closed) {
            throw new InterruptedIOException(cluster.caller().name() + " has stopped");
        }
    }

    private void disconnect() {
        values.clear();
        Consumer<String, String> reader = consumer;
        consumer = null;
        if (reader != null) {
            reader.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Override
    public void close() {
        closed = true;
        Consumer<String, String> reader = consumer;
        if (reader != null) {
            reader.wakeup();
        }
        synchronized (this) {
            disconnect();
        }
        synchronized (writing) {
            if (producer != null) {
                producer.close(Duration.ZERO);
            }
        }
    }
}
