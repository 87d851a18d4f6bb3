package io.corvid.users;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.http.Passwords;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * The compacted topic {@code __corvid_users}: a user's name, and the hash of their password. It is read when it is
 * needed, so a node that checks no password makes no client.
 */
@Component(service = {Passwords.class, UserTopic.class})
public final class UserTopic implements Passwords {
    private static final TopicPartition USERS = new TopicPartition(ClusterAccess.INTERNAL_TOPICS + "users", 0);
    private static final Map<String, String> SETTINGS = Map.of("cleanup.policy", "compact", "segment.ms", "86400000");
    private static final Duration LIMIT = Duration.ofSeconds(10);

    /** How long a removed user may still log in on another node. */
    private static final Duration FRESH = Duration.ofSeconds(1);

    /** Less than the day for which Kafka keeps the record of a removal. */
    private static final Duration FOLLOWED = Duration.ofHours(1);

    private final ClusterAccess cluster;
    private final Verifier verifier = new Verifier();
    private final Map<String, String> hashes = new TreeMap<>();
    private @Nullable Consumer<String, String> consumer;
    private @Nullable IOException failure;
    private long readNanos = System.nanoTime() - FOLLOWED.toNanos();
    private boolean stopped;

    @Activate
    public UserTopic(@Reference ClusterAccess cluster) {
        this.cluster = cluster;
    }

    @Override
    public boolean match(String user, String password) throws IOException {
        return verifier.matches(user, hashOf(user), password);
    }

    /** A failure is remembered like an answer, or each waiting caller would wait for its own. */
    private synchronized @Nullable String hashOf(String user) throws IOException {
        if (System.nanoTime() - readNanos > FRESH.toNanos()) {
            catchUp();
        } else if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
        return hashes.get(user);
    }

    synchronized List<String> names() throws IOException {
        catchUp();
        return List.copyOf(hashes.keySet());
    }

    /** A null hash removes the user. */
    void store(String user, @Nullable String hash) throws IOException {
        cluster.ensureTopic(USERS.topic(), SETTINGS);
        int millis = (int) LIMIT.toMillis();
        Map<String, Object> own = Map.of(
                "acks", "all", "max.block.ms", millis, "request.timeout.ms", millis, "delivery.timeout.ms", 2 * millis);
        try (Producer<String, String> producer = cluster.connect(connection ->
                new KafkaProducer<>(settings(connection, own), new StringSerializer(), new StringSerializer()))) {
            producer.send(new ProducerRecord<>(USERS.topic(), USERS.partition(), user, hash))
                    .get();
        } catch (ExecutionException | KafkaException e) {
            throw new InterruptedIOException("the topic " + USERS.topic() + " did not confirm it: "
                    + requireNonNullElse(e.getCause(), e).getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
        synchronized (this) {
            readNanos -= FRESH.toNanos();
        }
    }

    private void catchUp() throws IOException {
        if (System.nanoTime() - readNanos >= FOLLOWED.toNanos()) {
            disconnect();
        }
        try {
            failure = null;
            readToEnd(connected());
        } catch (IOException | KafkaException e) {
            disconnect();
            failure = new IOException("the topic " + USERS.topic() + " cannot be read: " + e.getMessage(), e);
            throw failure;
        } finally {
            readNanos = System.nanoTime();
        }
    }

    private void readToEnd(Consumer<String, String> reader) throws IOException {
        if (reader.assignment().isEmpty()) {
            if (reader.partitionsFor(USERS.topic(), LIMIT).isEmpty()) {
                return;
            }
            reader.assign(List.of(USERS));
        }
        long deadline = System.nanoTime() + LIMIT.toNanos();
        long end = requireNonNull(reader.endOffsets(List.of(USERS), LIMIT).get(USERS));
        if (reader.position(USERS, LIMIT) > end) {
            throw new IOException("it has been made anew");
        }
        while (reader.position(USERS, LIMIT) < end) {
            if (System.nanoTime() - deadline > 0) {
                throw new IOException("its end was not reached in " + LIMIT.toSeconds() + " s");
            }
            for (ConsumerRecord<String, String> change : reader.poll(Duration.ofMillis(100))) {
                hashes.compute(change.key(), (user, old) -> change.value());
            }
        }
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
        hashes.clear();
        if (consumer != null) {
            Consumer<String, String> closing = consumer;
            consumer = null;
            closing.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Deactivate
    synchronized void stop() {
        stopped = true;
        disconnect();
        readNanos -= FRESH.toNanos();
    }
}
