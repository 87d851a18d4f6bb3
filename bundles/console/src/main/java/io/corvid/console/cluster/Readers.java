package io.corvid.console.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.console.web.Problem;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.DisconnectException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.Utils;

/** A few consumers with no group, which bound the memory that reading takes. It is thread-safe. */
public final class Readers implements AutoCloseable {
    private static final int MOST_AT_ONCE = 4;
    private static final Duration WAIT = Duration.ofSeconds(10);

    /** What is done with one consumer. */
    public interface Use<T> {
        T with(Reader reader);
    }

    private final Cluster cluster;
    private final Semaphore turns = new Semaphore(MOST_AT_ONCE, true);
    private final Deque<Consumer<byte[], byte[]>> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    public Readers(Cluster cluster) {
        this.cluster = cluster;
    }

    /** A use may be begun twice, if it fails to ask for offsets. */
    public <T> T use(Use<T> use) throws IOException {
        awaitTurn();
        try {
            Consumer<byte[], byte[]> used = idle.poll();
            try {
                return lend(used == null ? open() : used, use);
            } catch (DisconnectException e) {
                // It has asked a leader that has gone, and does not look for the next by itself.
                return lend(open(), use);
            }
        } catch (KafkaException e) {
            throw cluster.explain("read the topic", e);
        } finally {
            turns.release();
            if (closed) {
                close();
            }
        }
    }

    private <T> T lend(Consumer<byte[], byte[]> consumer, Use<T> use) {
        try {
            T result = use.with(new Reader(consumer));
            consumer.unsubscribe();
            idle.push(consumer);
            return result;
        } catch (RuntimeException e) {
            discard(consumer);
            throw e;
        }
    }

    /** Whether there are turns to spare for what can be done without. */
    boolean areIdle() {
        return turns.availablePermits() > 1;
    }

    private void awaitTurn() throws InterruptedIOException {
        try {
            if (!turns.tryAcquire(WAIT.toSeconds(), SECONDS)) {
                throw new Problem(
                        429, "This node reads messages for " + MOST_AT_ONCE + " people at a time. Try again.");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    private Consumer<byte[], byte[]> open() throws IOException {
        return cluster.connect(settings -> {
            settings.putAll(Map.of(
                    // Only such a consumer connects on a thread of its own, and so counts as the node on plaintext.
                    "group.protocol",
                    "consumer",
                    "allow.auto.create.topics",
                    false,
                    "auto.offset.reset",
                    "earliest",
                    "isolation.level",
                    "read_committed",
                    "fetch.max.wait.ms",
                    20,
                    "fetch.max.bytes",
                    8 << 20,
                    "max.partition.fetch.bytes",
                    256 << 10,
                    "max.poll.records",
                    1000));
            return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        });
    }

    private static void discard(Consumer<?, ?> consumer) {
        Utils.closeQuietly(() -> consumer.close(CloseOptions.timeout(Duration.ZERO)), "a consumer");
    }

    @Override
    public void close() {
        closed = true;
        Stream.generate(idle::poll).takeWhile(Objects::nonNull).forEach(Readers::discard);
    }
}
