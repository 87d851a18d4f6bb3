package io.corvid.cluster.state;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import io.corvid.api.cluster.Membership;
import io.corvid.transfer.cluster.Answer;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeLogDirsOptions;
import org.apache.kafka.clients.admin.DescribeMetadataQuorumOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.LogDirDescription;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Asks the cluster how it is. It uses only what Kafka 3.9 in ZooKeeper mode answers too. */
public record Surveyor(Cluster cluster, Membership members) {
    private static final int TOPICS_AT_ONCE = 500;
    private static final int QUICK_MILLIS = 5000;

    public Snapshot snapshot() throws IOException {
        SortedMap<Integer, Broker> brokers = brokers();
        Quorum quorum = quorum();
        Set<String> topics = topics(
                brokers.values().stream().filter(Broker::live).map(Broker::id).toList());
        List<Partition> partitions = partitions(topics, !quorum.isLost());
        Stream.concat(
                        partitions.stream().flatMap(partition -> partition.replicas().stream()),
                        members.nodes().stream()
                                .filter(node -> !quorum.voters().isEmpty()
                                        && quorum.voter(node).isEmpty()))
                .forEach(id -> brokers.computeIfAbsent(id, gone -> new Broker(gone, "", false)));
        return new Snapshot(quorum, brokers, partitions);
    }

    /**
     * A list of topics silently lacks those that the node may not see. The brokers' disks do not, and describing one
     * fails.
     */
    private Set<String> topics(List<Integer> live) throws IOException {
        Set<String> topics = new HashSet<>(cluster.ask(
                "list topics",
                admin -> admin.listTopics(new ListTopicsOptions().listInternal(true))
                        .names()));
        DescribeLogDirsOptions quickly = new DescribeLogDirsOptions().timeoutMs(QUICK_MILLIS);
        cluster.askEach(
                        "list its partitions",
                        admin -> admin.describeLogDirs(live, quickly).descriptions())
                .values()
                .forEach(directories -> directories
                        .values()
                        .forEach(directory ->
                                directory.replicaInfos().keySet().forEach(partition -> topics.add(partition.topic()))));
        return topics;
    }

    public Set<Integer> liveBrokers() throws IOException {
        return nodes(false).stream().map(Node::id).collect(toCollection(TreeSet::new));
    }

    private SortedMap<Integer, Broker> brokers() throws IOException {
        Collection<Node> nodes;
        try {
            nodes = nodes(true);
        } catch (ClusterException e) {
            requireOlderKafka(e);
            nodes = nodes(false);
        }
        SortedMap<Integer, Broker> brokers = new TreeMap<>();
        nodes.forEach(node ->
                brokers.put(node.id(), new Broker(node.id(), requireNonNullElse(node.rack(), ""), !node.isFenced())));
        return brokers;
    }

    private Collection<Node> nodes(boolean fencedToo) throws IOException {
        return cluster.ask(
                "list its brokers",
                admin -> admin.describeCluster(new DescribeClusterOptions().includeFencedBrokers(fencedToo))
                        .nodes());
    }

    public Quorum quorum() throws IOException {
        DescribeMetadataQuorumOptions quickly = new DescribeMetadataQuorumOptions().timeoutMs(QUICK_MILLIS);
        try {
            return Quorum.of(cluster.ask(
                    "describe its quorum",
                    admin -> admin.describeMetadataQuorum(quickly).quorumInfo()));
        } catch (ClusterException e) {
            if (e.isUnanswered()) {
                return Quorum.LOST;
            }
            requireOlderKafka(e);
            Node controller = cluster.ask(
                    "name its controller", admin -> admin.describeCluster().controller());
            return controller == null ? Quorum.LOST : new Quorum(controller.id(), List.of(), Set.of());
        }
    }

    private static void requireOlderKafka(ClusterException failure) throws ClusterException {
        if (!failure.is(UnsupportedVersionException.class)) {
            throw failure;
        }
    }

    /** Topics that are gone are left out. Only a controller can tell of reassignments. */
    public List<Partition> partitions(Collection<String> topics, boolean withReassignments) throws IOException {
        Map<TopicPartition, PartitionReassignment> moving = withReassignments
                ? cluster.ask(
                        "list reassignments",
                        admin -> admin.listPartitionReassignments().reassignments())
                : Map.of();
        List<Partition> partitions = new ArrayList<>();
        for (List<String> some : Batches.of(new TreeSet<>(topics), TOPICS_AT_ONCE)) {
            for (TopicDescription topic : new TreeMap<>(new Topics(cluster).existing(some)).values()) {
                for (TopicPartitionInfo info : topic.partitions()) {
                    TopicPartition id = new TopicPartition(topic.name(), info.partition());
                    PartitionReassignment move = moving.getOrDefault(
                            id, new PartitionReassignment(ids(info.replicas()), List.of(), List.of()));
                    partitions.add(new Partition(
                            id,
                            move.replicas(),
                            ids(info.isr()),
                            info.leader() == null ? -1 : info.leader().id(),
                            move.addingReplicas(),
                            move.removingReplicas()));
                }
            }
        }
        return partitions;
    }

    private static List<Integer> ids(List<Node> nodes) {
        return nodes.stream().map(Node::id).toList();
    }

    /** The values of these keys, by topic. Topics that are gone are left out. */
    public Map<String, Map<String, ConfigEntry>> settings(Collection<String> topics, String... keys)
            throws IOException {
        Map<String, Map<String, ConfigEntry>> settings = new HashMap<>();
        for (List<String> some : Batches.of(new TreeSet<>(topics), TOPICS_AT_ONCE)) {
            for (Map.Entry<String, Answer<Config>> topic :
                    new Topics(cluster).settings(some).entrySet()) {
                ClusterException failure = topic.getValue().failure();
                if (failure != null && !failure.is(UnknownTopicOrPartitionException.class)) {
                    throw failure;
                }
                topic.getValue()
                        .value()
                        .ifPresent(all -> settings.put(
                                topic.getKey(),
                                Stream.of(keys)
                                        .map(all::get)
                                        .filter(Objects::nonNull)
                                        .collect(toMap(ConfigEntry::name, entry -> entry))));
            }
        }
        return settings;
    }

    /** Each topic's {@code min.insync.replicas}. */
    public Map<String, Integer> minimums(Collection<String> topics) throws IOException {
        Map<String, Integer> minimums = new HashMap<>();
        settings(topics, TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG)
                .forEach((topic, found) -> found.values().stream()
                        .filter(entry -> entry.value() != null)
                        .forEach(entry -> minimums.put(topic, Integer.valueOf(entry.value()))));
        return minimums;
    }

    /** The brokers must be live. Each entry has its synonyms. */
    public Map<Integer, Config> brokerSettings(Collection<Integer> brokers) throws IOException {
        List<ConfigResource> resources =
                brokers.stream().map(Surveyor::resource).toList();
        return cluster
                .ask(
                        "read its brokers' settings",
                        admin -> admin.describeConfigs(resources, new DescribeConfigsOptions().includeSynonyms(true))
                                .all())
                .entrySet()
                .stream()
                .collect(toMap(each -> Integer.valueOf(each.getKey().name()), Map.Entry::getValue));
    }

    public static ConfigResource resource(int broker) {
        return new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(broker));
    }

    /** The brokers must be live. */
    public Disks disks(Collection<Integer> brokers) throws IOException {
        Map<Integer, Map<TopicPartition, Long>> sizes = new HashMap<>();
        Set<Integer> cordoned = new HashSet<>();
        cluster.ask(
                        "measure its partitions",
                        admin -> admin.describeLogDirs(brokers).allDescriptions())
                .forEach((broker, directories) -> {
                    Map<TopicPartition, Long> own = sizes.computeIfAbsent(broker, unused -> new HashMap<>());
                    directories
                            .values()
                            .forEach(directory -> directory
                                    .replicaInfos()
                                    .forEach((partition, replica) -> own.merge(partition, replica.size(), Math::max)));
                    if (directories.values().stream().allMatch(LogDirDescription::isCordoned)) {
                        cordoned.add(broker);
                    }
                });
        return new Disks(sizes, cordoned);
    }
}
