package io.corvid.cluster.state;

import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * Where a partition is.
 *
 * @param replicas the preferred leader first. During a reassignment, both those that come and those that go
 * @param leader negative if it has none
 */
public record Partition(
        TopicPartition id,
        List<Integer> replicas,
        List<Integer> inSync,
        int leader,
        List<Integer> adding,
        List<Integer> removing) {
    public boolean isOffline() {
        return leader < 0;
    }

    public boolean isMoving() {
        return !adding.isEmpty() || !removing.isEmpty();
    }

    /** The replicas that it has when a reassignment is over. */
    public List<Integer> target() {
        return without(replicas, removing);
    }

    /** The replicas that it had before a reassignment. */
    public List<Integer> established() {
        return without(replicas, adding);
    }

    public boolean isUnderReplicated() {
        return !inSync.containsAll(established());
    }

    /** Whether a preferred election would change its leader. */
    public boolean awaitsPreferredLeader() {
        return leader != replicas.get(0) && inSync.contains(replicas.get(0)) && !isOffline() && !isMoving();
    }

    private static List<Integer> without(List<Integer> all, List<Integer> some) {
        return some.isEmpty()
                ? all
                : all.stream().filter(each -> !some.contains(each)).toList();
    }
}
