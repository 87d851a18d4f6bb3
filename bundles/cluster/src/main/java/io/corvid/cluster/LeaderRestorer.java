package io.corvid.cluster;

import static java.util.stream.Collectors.toSet;

import io.corvid.cluster.move.Elections;
import io.corvid.cluster.state.Snapshot;
import io.corvid.cluster.state.Surveyor;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/**
 * Does the controller's automatic leader rebalancing in its place, on the active controller, but passes over a broker
 * that has any replica out of sync.
 */
record LeaderRestorer(Surveyor surveyor) {
    static Duration interval(Map<String, String> settings) {
        return Duration.ofSeconds(
                Long.parseLong(settings.getOrDefault("leader.imbalance.check.interval.seconds", "300")));
    }

    void step() throws IOException {
        if (surveyor.quorum().leader() == surveyor.members().self()) {
            new Elections(surveyor.cluster()).hold(due(surveyor.snapshot()));
        }
    }

    static List<TopicPartition> due(Snapshot cluster) {
        Set<Integer> behind = cluster.partitions().stream()
                .flatMap(partition -> partition.replicas().stream()
                        .filter(broker -> !partition.inSync().contains(broker)))
                .collect(toSet());
        return cluster.where(partition -> partition.awaitsPreferredLeader()
                && !behind.contains(partition.replicas().get(0)));
    }
}
