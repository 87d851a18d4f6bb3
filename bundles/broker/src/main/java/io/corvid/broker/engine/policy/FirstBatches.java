package io.corvid.broker.engine.policy;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.common.record.internal.MemoryRecords;

/**
 * Keeps an idempotent producer's order when its first batch for a partition is undecided. Kafka takes any sequence
 * number from a producer that it does not know, so it would store the batches in flight behind that one, and then
 * never take the first. It is thread-safe.
 */
final class FirstBatches {
    static final Finding BEHIND = new Finding.Undecided("An earlier batch of this producer must be sent again first.");

    /** Kafka allows five batches in flight. A later one shows that the first has gone to another leader. */
    private static final int MOST_BEHIND = 4;

    private static final int MOST_SENDERS = 10_000;

    private record Sender(String connection, String topic, int partition, long producer, short epoch) {}

    /** How many of its batches have been held back. A connection's batches come one at a time. */
    private final Map<Sender, Integer> awaited = new ConcurrentHashMap<>();

    /** Gives the batch to the inspection, unless it would overtake a first one. */
    CompletableFuture<Finding> inOrder(
            String connection,
            String topic,
            int partition,
            MemoryRecords records,
            Supplier<CompletableFuture<Finding>> inspection) {
        int sequence = Batches.sequence(records);
        if (sequence < 0 || (sequence > 0 && awaited.isEmpty())) {
            return inspection.get();
        }
        Sender sender = new Sender(connection, topic, partition, Batches.producer(records), Batches.epoch(records));
        if (sequence > 0) {
            return awaited.computeIfPresent(sender, (same, held) -> held < MOST_BEHIND ? held + 1 : null) == null
                    ? inspection.get()
                    : CompletableFuture.completedFuture(BEHIND);
        }
        awaited.remove(sender);
        return inspection.get().thenApply(finding -> {
            if (finding instanceof Finding.Undecided) {
                await(sender);
            }
            return finding;
        });
    }

    /** Producers that have gone stay until the room is needed. */
    private void await(Sender sender) {
        if (awaited.size() >= MOST_SENDERS) {
            awaited.keySet().stream().findAny().ifPresent(awaited::remove);
        }
        awaited.put(sender, 0);
    }
}
