package io.corvid.users;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.cluster.ClusterAccess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.DisconnectException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A compacted internal topic of texts. It is read when it is needed, so a node that is not asked makes no client. It is
 * thread-safe.
 */
final class Table implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(300);

    /** How long a removed user may still log in on another node. */
    private static final Duration FRESH = Duration.ofSeconds(1);

    /** Less than the day for which Kafka keeps the record of a removal. */
    private static final Duration FOLLOWED = Duration.ofHours(1);

    private final ClusterAccess cluster;
    private final TopicPartition partition;
    private final Map<String, String> topicSettings;
    private Map<String, String> values = Map.of();
    private @Nullable Consumer<String, String> consumer;
    private @Nullable IOException failure;
    private long begunNanos = System.nanoTime() - FOLLOWED.toNanos();
    private long endedNanos = begunNanos;
    private boolean stopped;

    Table(ClusterAccess cluster, String topic, Map<String, String> topicSettings) {
        this.cluster = cluster;
        partition = new TopicPartition(topic, 0);
        this.topicSettings = topicSettings;
    }

    /** With all that this node has written, and all that others had a second ago. */
    Map<String, String> recent() throws IOException {
        return asOf(System.nanoTime() - FRESH.toNanos());
    }

    /** With all that anyone had written when it was called. Those who call together share a read. */
    Map<String, String> current() throws IOException {
        return asOf(System.nanoTime());
    }

    /** A failure is remembered like an answer, or each waiting caller would wait for its own. */
    private synchronized Map<String, String> asOf(long nanos) throws IOException {
        if ((failure == null ? begunNanos : endedNanos) - nanos <= 0) {
            catchUp();
        }
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
        return values;
    }

    void write(Map<String, String> entries, List<String> removals) throws IOException {
        cluster.ensureTopic(partition.topic(), topicSettings);
        int millis = (int) LIMIT.toMillis();
        Map<String, Object> own = Map.of(
                "acks", "all", "max.block.ms", millis, "request.timeout.ms", millis, "delivery.timeout.ms", 2 * millis);
        try (Producer<String, String> producer = cluster.connect(connection ->
                new KafkaProducer<>(settings(connection, own), new StringSerializer(), new StringSerializer()))) {
            for (String key :
                    Stream.concat(removals.stream(), entries.keySet().stream()).toList()) {
                producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), key, entries.get(key)))
                        .get();
            }
        } catch (ExecutionException | KafkaException e) {
            throw new InterruptedIOException("the topic " + partition.topic() + " did not confirm it: "
                    + requireNonNullElse(e.getCause(), e).getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        } finally {
            outdate();
        }
    }

    private synchronized void outdate() {
        begunNanos -= FRESH.toNanos();
    }

    private void catchUp() {
        if (System.nanoTime() - begunNanos >= FOLLOWED.toNanos()) {
            disconnect();
        }
        begunNanos = System.nanoTime();
        try {
            failure = null;
            readFromLeader();
        } catch (IOException | KafkaException e) {
            disconnect();
            failure = new IOException(
                    "the topic " + partition.topic() + " cannot be read: "
                            + requireNonNullElse(e.getMessage(), "its leader does not answer"),
                    e);
        } finally {
            endedNanos = System.nanoTime();
        }
    }

    /** This kind of consumer gives up at once when it asks a leader that has gone, and does not look for the next. */
    private void readFromLeader() throws IOException {
        while (true) {
            try {
                readToEnd(connected());
                return;
            } catch (DisconnectException e) {
                if (System.nanoTime() - begunNanos > LIMIT.toNanos()) {
                    throw e;
                }
                disconnect();
                LockSupport.parkNanos(RETRY_PAUSE.toNanos());
            }
        }
    }

    private void readToEnd(Consumer<String, String> reader) throws IOException {
        if (reader.assignment().isEmpty()) {
            if (reader.partitionsFor(partition.topic(), LIMIT).isEmpty()) {
                return;
            }
            reader.assign(List.of(partition));
        }
        long deadline = System.nanoTime() + LIMIT.toNanos();
        long end = requireNonNull(reader.endOffsets(List.of(partition), LIMIT).get(partition));
        if (reader.position(partition, LIMIT) > end) {
            throw new IOException("it has been made anew");
        }
        if (reader.position(partition, LIMIT) == end) {
            return;
        }
        Map<String, String> next = new HashMap<>(values);
        while (reader.position(partition, LIMIT) < end) {
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("its end was not reached in " + LIMIT.toSeconds() + " s");
            }
            for (ConsumerRecord<String, String> change : reader.poll(Duration.ofMillis(100))) {
                next.compute(String.valueOf(change.key()), (key, old) -> change.value());
            }
        }
        values = Map.copyOf(next);
    }

    private Consumer<String, String> connected() throws IOException {
        if (stopped) {
            throw new IOException("the broker core has stopped");
        }
        if (consumer == null) {
            Map<String, Object> own = Map.of(
                    "group.protocol",
                    "consumer",
                    "allow.auto.create.topics",
                    false,
                    "auto.offset.reset",
                    "earliest",
                    "fetch.max.wait.ms",
                    10);
            consumer = cluster.connect(connection ->
                    new KafkaConsumer<>(settings(connection, own), new StringDeserializer(), new StringDeserializer()));
        }
        return consumer;
    }

    private static Map<String, Object> settings(Map<String, Object> connection, Map<String, Object> own) {
        Map<String, Object> settings = new HashMap<>(connection);
        settings.putAll(own);
        settings.put("client.id", "corvid-users");
        settings.put("enable.metrics.push", false);
        return settings;
    }

    private void disconnect() {
        values = Map.of();
        if (consumer != null) {
            Consumer<String, String> closing = consumer;
            consumer = null;
            closing.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Override
    public synchronized void close() {
        stopped = true;
        disconnect();
        outdate();
    }
}
