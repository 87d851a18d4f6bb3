package io.corvid.cluster.state;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;

/** A cluster's nodes and partitions. */
public record Snapshot(Quorum quorum, SortedMap<Integer, Broker> brokers, List<Partition> partitions) {
    public SortedSet<Integer> nodes() {
        SortedSet<Integer> nodes = new TreeSet<>(brokers.keySet());
        quorum.voters().forEach(voter -> nodes.add(voter.id()));
        return nodes;
    }

    public boolean isLive(int broker) {
        Broker known = brokers.get(broker);
        return known != null && known.live();
    }

    /** A broker that has crashed stays live for some seconds, but stops fetching the metadata at once. */
    public boolean isDependable(int broker) {
        return isLive(broker)
                && (quorum.voters().isEmpty() || quorum.listening().contains(broker));
    }

    /** Whether it is a broker that runs and does not serve, as while it recovers its logs. */
    public boolean isStarting(int node) {
        return brokers.containsKey(node) && !isLive(node) && quorum.listening().contains(node);
    }

    public Set<String> topics() {
        return partitions.stream().map(partition -> partition.id().topic()).collect(toSet());
    }

    /** The ids of the partitions that are so, in order. */
    public List<TopicPartition> where(Predicate<Partition> condition) {
        return partitions.stream().filter(condition).map(Partition::id).toList();
    }
}
