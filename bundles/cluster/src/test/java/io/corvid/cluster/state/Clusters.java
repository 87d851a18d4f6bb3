package io.corvid.cluster.state;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/** Builds snapshots. */
public final class Clusters {
    private final SortedMap<Integer, Broker> brokers = new TreeMap<>();
    private final List<Partition> partitions = new ArrayList<>();
    private Quorum quorum = new Quorum(1, List.of(), Set.of());

    public static Clusters of(int... brokers) {
        Clusters cluster = new Clusters();
        IntStream.of(brokers).forEach(id -> cluster.broker(id, "", true));
        return cluster;
    }

    public Clusters broker(int id, String rack, boolean live) {
        brokers.put(id, new Broker(id, rack, live));
        return this;
    }

    /** A negative id is a voter that lags. All others listen. */
    public Clusters voters(int leader, int... ids) {
        quorum = new Quorum(
                leader,
                IntStream.of(ids)
                        .mapToObj(id -> new Quorum.Voter(Math.abs(id), "", id < 0 ? 7 : 0, id > 0))
                        .toList(),
                IntStream.of(ids).filter(id -> id > 0).boxed().collect(toSet()));
        return this;
    }

    /** The first replica that is in sync leads. A negative id is a replica that is not. */
    public Clusters partition(String topic, int... replicas) {
        List<Integer> inSync =
                IntStream.of(replicas).filter(id -> id > 0).boxed().toList();
        int number = (int) partitions.stream()
                .filter(each -> each.id().topic().equals(topic))
                .count();
        return with(new Partition(
                new TopicPartition(topic, number),
                IntStream.of(replicas).map(Math::abs).boxed().toList(),
                inSync,
                inSync.isEmpty() ? -1 : inSync.get(0),
                List.of(),
                List.of()));
    }

    public Clusters with(Partition partition) {
        partitions.add(partition);
        return this;
    }

    public Snapshot snapshot() {
        return new Snapshot(quorum, brokers, List.copyOf(partitions));
    }
}
