package io.corvid.console.cluster;

import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.common.TopicPartition;

/** What the brokers say of their log directories. A broker that does not answer is left out. */
public record Disks(Map<Integer, Map<String, LogDirDescription>> byBroker) {
    public static Disks of(Collection<Integer> brokers, Cluster cluster) throws IOException {
        return new Disks(cluster.askEach(
                "describe log directories",
                admin -> admin.describeLogDirs(brokers).descriptions()));
    }

    List<Census.Disk> of(int broker) {
        return new TreeMap<>(byBroker.getOrDefault(broker, Map.of()))
                .entrySet().stream()
                        .map(each -> new Census.Disk(
                                each.getKey(),
                                each.getValue().error() == null,
                                each.getValue().usableBytes().orElse(-1),
                                each.getValue().totalBytes().orElse(-1)))
                        .toList();
    }

    /** The size of all replicas of each partition. */
    public Map<TopicPartition, Long> sizes() {
        Map<TopicPartition, Long> sizes = new HashMap<>();
        byBroker.values().stream()
                .flatMap(directories -> directories.values().stream())
                .forEach(directory -> directory
                        .replicaInfos()
                        .forEach((partition, replica) -> sizes.merge(partition, replica.size(), Long::sum)));
        return sizes;
    }
}
