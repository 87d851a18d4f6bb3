package io.corvid.itests.chaos;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.TopicPartition;

/** All that the clients asked for and saw. Many threads add to it, and it is checked once they have ended. */
final class History {
    /** A node's word that an id stands for a schema. */
    record SchemaId(int id, String schema) {}

    final Queue<Send> sends = new ConcurrentLinkedQueue<>();
    final Queue<View> views = new ConcurrentLinkedQueue<>();
    final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();
    final Queue<SchemaId> schemaIds = new ConcurrentLinkedQueue<>();

    /** The changes whose effects are in the cluster at the end. */
    final Set<Change> effects = ConcurrentHashMap.newKeySet();

    /** One for each event at the collector whose outcome is success or unknown. */
    final Queue<Change> audited = new ConcurrentLinkedQueue<>();

    /** What was plainly wrong when it was seen. */
    final Queue<Anomaly> anomalies = new ConcurrentLinkedQueue<>();

    private final Map<TopicPartition, Long> latest = new ConcurrentHashMap<>();
    private final long start = System.nanoTime();
    private final AtomicLong numbers = new AtomicLong();

    /** Milliseconds since the run began. */
    long now() {
        return NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    long nextNumber() {
        return numbers.incrementAndGet();
    }

    Send send(Send.Kind kind, TopicPartition partition, Transaction transaction) {
        return noted(sends, new Send(nextNumber(), kind, partition, transaction, now()));
    }

    void acknowledge(Send send, long offset) {
        send.acknowledge(offset, now());
        if (send.kind == Send.Kind.HONEST) {
            latest.merge(send.partition, send.sentAt, Math::max);
        }
    }

    /** When the latest honest record that this partition has acknowledged was sent. */
    long latestAcknowledged(TopicPartition partition) {
        return latest.getOrDefault(partition, -1L);
    }

    View view(String name, View.Source source) {
        return noted(views, new View(name, source));
    }

    Attempt change(Change change) {
        return noted(attempts, new Attempt(change));
    }

    private static <T> T noted(Queue<T> all, T one) {
        all.add(one);
        return one;
    }
}
