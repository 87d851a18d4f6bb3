package io.corvid.console.cluster;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;

import io.corvid.console.web.Problem;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeMetadataQuorumOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.QuorumInfo;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.utils.Utils;

/** Takes a census, and goes on past the parts of a cluster that do not answer. It is for one thread. */
final class Surveyor {
    private static final int QUORUM_LIMIT_MILLIS = 2000;
    private static final Duration SILENT = Duration.ofSeconds(10);

    private interface Part<T> {
        T read() throws IOException;
    }

    private final Cluster cluster;
    private final GroupSurveyor groups;
    private final Rates<TopicPartition> rates = new Rates<>();

    Surveyor(Cluster cluster, Readers readers) {
        this.cluster = cluster;
        groups = new GroupSurveyor(cluster, readers);
    }

    Census take() throws IOException {
        List<String> gaps = new ArrayList<>();
        Topics asked = new Topics(cluster);
        Collection<Node> nodes = brokers();
        Map<String, GroupSurveyor.Listed> listed =
                attempt(() -> groups.list(gaps), gaps).orElse(Map.of());
        Set<String> names = cluster.ask(
                "list topics",
                admin -> admin.listTopics(new ListTopicsOptions().listInternal(true))
                        .names());
        Collection<TopicDescription> described = asked.describe(names).values();
        Map<TopicPartition, Range> ranges = asked.rangesOf(described);
        long nanos = System.nanoTime();
        ToDoubleFunction<TopicPartition> rate = rates.update(
                ranges.entrySet().stream()
                        .collect(
                                toMap(Map.Entry::getKey, each -> each.getValue().end())),
                nanos);
        boolean whole = gaps.isEmpty()
                && ranges.size()
                        == described.stream()
                                .mapToInt(topic -> topic.partitions().size())
                                .sum();
        Disks disks = Disks.of(
                nodes.stream().filter(node -> !node.isFenced()).map(Node::id).toList(), cluster);
        Map<TopicPartition, Long> sizes = disks.sizes();
        Map<String, Integer> minimums = minimumsOf(described);
        NavigableMap<String, Census.Topic> topics = new TreeMap<>();
        described.forEach(topic ->
                topics.put(topic.name(), count(topic, ranges, sizes, minimums.getOrDefault(topic.name(), 1), rate)));
        return new Census(
                System.currentTimeMillis(),
                describe(nodes, described, disks),
                attempt(this::quorum, gaps).orElse(null),
                topics,
                groups.measure(listed, ranges, nanos),
                gaps.stream().distinct().toList(),
                whole);
    }

    private static <T> Optional<T> attempt(Part<T> part, List<String> gaps) throws IOException {
        try {
            return Optional.of(part.read());
        } catch (ClusterException e) {
            gaps.add(Problem.sentence(e.getMessage()));
            return Optional.empty();
        }
    }

    private Collection<Node> brokers() throws IOException {
        try {
            DescribeClusterOptions all = new DescribeClusterOptions().includeFencedBrokers(true);
            return cluster.ask(
                    "list its brokers", admin -> admin.describeCluster(all).nodes());
        } catch (ClusterException e) {
            if (!e.is(UnsupportedVersionException.class)) {
                throw e;
            }
            // Kafka before 4.0 names only those that are up.
            return cluster.ask(
                    "list its brokers", admin -> admin.describeCluster().nodes());
        }
    }

    private Census.Quorum quorum() throws IOException {
        DescribeMetadataQuorumOptions quickly = new DescribeMetadataQuorumOptions().timeoutMs(QUORUM_LIMIT_MILLIS);
        QuorumInfo quorum = cluster.ask(
                "ask the controllers",
                admin -> admin.describeMetadataQuorum(quickly).quorumInfo());
        long latest = quorum.voters().stream()
                .mapToLong(voter -> voter.lastFetchTimestamp().orElse(0))
                .max()
                .orElse(0);
        return new Census.Quorum(
                quorum.leaderId(),
                quorum.leaderEpoch(),
                quorum.voters().stream()
                        .map(voter -> new Census.Voter(
                                voter.replicaId(),
                                Math.max(0, quorum.highWatermark() - voter.logEndOffset()),
                                latest - voter.lastFetchTimestamp().orElse(0) <= SILENT.toMillis()))
                        .sorted(comparingInt(Census.Voter::id))
                        .toList());
    }

    /** Only for topics that miss a replica, since the settings of ten thousand would take seconds. */
    private Map<String, Integer> minimumsOf(Collection<TopicDescription> topics) throws IOException {
        List<String> lacking = topics.stream()
                .filter(topic -> topic.partitions().stream()
                        .anyMatch(each -> each.isr().size() < each.replicas().size()))
                .map(TopicDescription::name)
                .toList();
        Map<String, Integer> minimums = new HashMap<>();
        new Topics(cluster)
                .settings(lacking)
                .forEach((name, answer) -> answer.value()
                        .map(settings -> settings.get(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG))
                        .ifPresent(minimum -> minimums.put(name, Integer.valueOf(minimum.value()))));
        return minimums;
    }

    private Census.Topic count(
            TopicDescription topic,
            Map<TopicPartition, Range> ranges,
            Map<TopicPartition, Long> sizes,
            int minimum,
            ToDoubleFunction<TopicPartition> rate) {
        long records = 0;
        long bytes = 0;
        double added = 0;
        for (TopicPartitionInfo info : topic.partitions()) {
            TopicPartition partition = new TopicPartition(topic.name(), info.partition());
            Range range = ranges.getOrDefault(partition, new Range(0, 0));
            records += range.end() - range.start();
            bytes += sizes.getOrDefault(partition, 0L);
            added += rate.applyAsDouble(partition);
        }
        ToIntFunction<Predicate<TopicPartitionInfo>> having =
                fault -> (int) topic.partitions().stream().filter(fault).count();
        Census.Faults faults = new Census.Faults(
                having.applyAsInt(each -> !Partitions.hasLeader(each)),
                having.applyAsInt(each ->
                        each.isr().size() < Math.min(minimum, each.replicas().size())),
                having.applyAsInt(each -> each.isr().size() < each.replicas().size()));
        int replicas = topic.partitions().stream()
                .mapToInt(each -> each.replicas().size())
                .min()
                .orElse(0);
        return new Census.Topic(topic.name(), topic.partitions().size(), replicas, faults, records, bytes, added);
    }

    private static List<Census.Broker> describe(
            Collection<Node> nodes, Collection<TopicDescription> topics, Disks disks) {
        Map<Integer, Integer> leaders = new HashMap<>();
        Map<Integer, Integer> replicas = new HashMap<>();
        topics.stream().flatMap(topic -> topic.partitions().stream()).forEach(partition -> {
            leaders.merge(Partitions.leaderOf(partition), 1, Integer::sum);
            partition.replicas().forEach(replica -> replicas.merge(replica.id(), 1, Integer::sum));
        });
        return nodes.stream()
                .sorted(comparingInt(Node::id))
                .map(node -> new Census.Broker(
                        node.id(),
                        Utils.formatAddress(node.host(), node.port()),
                        node.rack(),
                        !node.isFenced(),
                        leaders.getOrDefault(node.id(), 0),
                        replicas.getOrDefault(node.id(), 0),
                        disks.of(node.id())))
                .toList();
    }
}
