package io.corvid.cluster.move;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.corvid.cluster.plan.Goal;
import io.corvid.cluster.state.Snapshot;
import io.corvid.credentials.Nouns;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Decides when a rebalance begins unasked. It is told of the brokers now and then, by one thread. */
public final class Automation {
    /** A reason for a job. */
    record Occasion(String cause, Goal goal) {}

    private record Since(boolean live, Instant time) {}

    private final Duration beforeFilling;
    private final Duration beforeDraining;
    private final Map<Integer, Since> brokers = new HashMap<>();

    public Automation(Duration beforeFilling, Duration beforeDraining) {
        this.beforeFilling = beforeFilling;
        this.beforeDraining = beforeDraining;
    }

    /** After a pause in its observations, it cannot tell how long a broker has been as it is. */
    void forget() {
        brokers.clear();
    }

    Optional<Occasion> observe(Snapshot cluster, Set<Integer> drained, Instant now) {
        brokers.keySet().retainAll(cluster.brokers().keySet());
        cluster.brokers()
                .values()
                .forEach(broker -> brokers.merge(
                        broker.id(),
                        new Since(broker.live(), now),
                        (old, next) -> old.live() == next.live() ? old : next));
        Map<Integer, Long> held = cluster.partitions().stream()
                .flatMap(partition -> partition.target().stream())
                .collect(groupingBy(broker -> broker, counting()));

        Set<Integer> gone = since(
                false, now.minus(beforeDraining), broker -> held.containsKey(broker) && !cluster.isStarting(broker));
        if (!gone.isEmpty()) {
            return Optional.of(
                    new Occasion("the long absence of " + Nouns.list("broker", gone), new Goal(gone, drained)));
        }
        Set<Integer> refilled = drained.stream().filter(held::containsKey).collect(toCollection(TreeSet::new));
        if (!refilled.isEmpty()) {
            return Optional.of(new Occasion(
                    "new partitions on the drained " + Nouns.list("broker", refilled), new Goal(refilled, drained)));
        }
        List<Integer> others = cluster.brokers().keySet().stream()
                .filter(broker -> !drained.contains(broker) && (cluster.isLive(broker) || held.containsKey(broker)))
                .toList();
        double mean = others.stream()
                .mapToLong(broker -> held.getOrDefault(broker, 0L))
                .average()
                .orElse(0);
        Set<Integer> empty = since(
                true,
                now.minus(beforeFilling),
                broker -> others.contains(broker) && held.getOrDefault(broker, 0L) < mean / 2);
        return empty.isEmpty() || !others.stream().allMatch(cluster::isLive)
                ? Optional.empty()
                : Optional.of(new Occasion("the room on " + Nouns.list("broker", empty), new Goal(Set.of(), drained)));
    }

    private Set<Integer> since(boolean live, Instant time, Predicate<Integer> condition) {
        return brokers.entrySet().stream()
                .filter(broker -> broker.getValue().live() == live
                        && !broker.getValue().time().isAfter(time))
                .map(Map.Entry::getKey)
                .filter(condition)
                .collect(toCollection(TreeSet::new));
    }
}
