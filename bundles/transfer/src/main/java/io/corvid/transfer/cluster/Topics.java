package io.corvid.transfer.cluster;

import static java.util.stream.Collectors.toMap;

import io.corvid.credentials.guards.Guards;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Questions about a cluster's topics. A topic or a partition that gets no answer is left out. */
public record Topics(Cluster cluster) {
    private static final int USUAL_REPLICAS = 3;
    /** The settings that are every broker's default. */
    public static final ConfigResource CLUSTER_WIDE = new ConfigResource(ConfigResource.Type.BROKER, "");

    public Set<String> names() throws IOException {
        return cluster.ask("list topics", admin -> admin.listTopics().names());
    }

    public Map<String, TopicDescription> describe(Collection<String> names) throws IOException {
        return cluster.askEach(
                "describe topics", admin -> admin.describeTopics(names).topicNameValues());
    }

    /** Only a topic that does not exist is left out. Any other failure is thrown. */
    public Map<String, TopicDescription> existing(Collection<String> names) throws IOException {
        Map<String, TopicDescription> found = new HashMap<>();
        for (Answer<TopicDescription> answer : cluster.<String, TopicDescription>answers(
                        "describe topics", admin -> admin.describeTopics(names).topicNameValues())
                .values()) {
            ClusterException failure = answer.failure();
            if (failure != null && !failure.is(UnknownTopicOrPartitionException.class)) {
                throw failure;
            }
            answer.value().ifPresent(topic -> found.put(topic.name(), topic));
        }
        return found;
    }

    public Map<String, String> ids(Collection<String> names) throws IOException {
        return describe(names).values().stream()
                .collect(toMap(TopicDescription::name, topic -> topic.topicId().toString()));
    }

    /** An open transaction counts, since it holds back the committed records behind it. */
    public Map<TopicPartition, Range> rangesOf(Collection<TopicDescription> topics) throws IOException {
        // A partition with no leader would be asked about until the time is up.
        List<TopicPartition> partitions = topics.stream()
                .flatMap(topic -> topic.partitions().stream()
                        .filter(partition -> partition.leader() != null
                                && !partition.leader().isEmpty())
                        .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                .toList();
        Map<TopicPartition, ListOffsetsResultInfo> starts = offsets(partitions, OffsetSpec.earliest());
        Map<TopicPartition, Range> ranges = new HashMap<>();
        offsets(starts.keySet(), OffsetSpec.latest())
                .forEach((partition, end) -> ranges.put(
                        partition, new Range(starts.getOrDefault(partition, end).offset(), end.offset())));
        return ranges;
    }

    public Map<TopicPartition, Range> ranges(Collection<String> names) throws IOException {
        return rangesOf(describe(names).values());
    }

    private Map<TopicPartition, ListOffsetsResultInfo> offsets(Collection<TopicPartition> partitions, OffsetSpec which)
            throws IOException {
        return cluster.askEach("list offsets", admin -> {
            ListOffsetsResult result =
                    admin.listOffsets(partitions.stream().collect(toMap(each -> each, each -> which)));
            return partitions.stream().collect(toMap(each -> each, result::partitionResult));
        });
    }

    public Map<String, Answer<Config>> settings(Collection<String> names) throws IOException {
        List<ConfigResource> resources = names.stream().map(Topics::resource).toList();
        return cluster
                .<ConfigResource, Config>answers(
                        "read the settings of topics",
                        admin -> admin.describeConfigs(resources).values())
                .entrySet()
                .stream()
                .collect(toMap(each -> each.getKey().name(), Map.Entry::getValue));
    }

    /** What is set on the topic itself. */
    public static Map<String, String> own(Config settings) {
        return settings.entries().stream()
                .filter(entry ->
                        entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG && entry.value() != null)
                .collect(toMap(ConfigEntry::name, ConfigEntry::value));
    }

    public static ConfigResource resource(String topic) {
        return new ConfigResource(ConfigResource.Type.TOPIC, topic);
    }

    /** Sets these, and deletes those that are null. */
    public static Collection<AlterConfigOp> operations(Map<String, ? extends @Nullable String> settings) {
        return settings.entrySet().stream()
                .map(each -> new AlterConfigOp(
                        new ConfigEntry(each.getKey(), each.getValue()),
                        each.getValue() == null ? AlterConfigOp.OpType.DELETE : AlterConfigOp.OpType.SET))
                .toList();
    }

    /** Makes it, with one partition, unless it exists. */
    public void ensure(String name, Map<String, String> settings) throws IOException {
        if (describe(List.of(name)).isEmpty()) {
            List<NewTopic> topic = List.of(new NewTopic(name, 1, replicas()).configs(settings));
            try {
                cluster.ask("create " + name, admin -> admin.createTopics(topic).all());
            } catch (ClusterException e) {
                if (!e.is(TopicExistsException.class)) {
                    throw e;
                }
            }
        }
    }

    /** As many as consumers' offsets have, or if the cluster does not tell, three as far as it has brokers. */
    public short replicas() throws IOException {
        cluster.id();
        Collection<Node> brokers =
                cluster.ask("list its brokers", admin -> admin.describeCluster().nodes());
        List<ConfigResource> any = brokers.stream()
                .limit(1)
                .map(broker -> new ConfigResource(ConfigResource.Type.BROKER, broker.idString()))
                .toList();
        return cluster
                .<ConfigResource, Config>askEach(
                        "read its settings", admin -> admin.describeConfigs(any).values())
                .values()
                .stream()
                .flatMap(settings -> settings.entries().stream())
                .filter(setting -> setting.name().equals("offsets.topic.replication.factor"))
                .map(ConfigEntry::value)
                .map(Short::valueOf)
                .findAny()
                .orElse((short) Math.max(1, Math.min(USUAL_REPLICAS, brokers.size())));
    }

    /** What guards the topics beside ACLs. Nothing if it is not a cluster of Corvid's. */
    public Optional<Guards> guards() throws IOException {
        List<ConfigResource> both = List.of(CLUSTER_WIDE, resource(Guards.TOPIC));
        Map<ConfigResource, Answer<Config>> answers = cluster.answers(
                "read its policies", admin -> admin.describeConfigs(both).values());
        Map<String, String> settings = new HashMap<>();
        for (ConfigResource resource : both) {
            Answer<Config> answer = answers.getOrDefault(resource, new Answer<>(null, null));
            ClusterException failure = answer.failure();
            if (failure != null && failure.is(UnknownTopicOrPartitionException.class)) {
                return Optional.empty();
            } else if (failure != null) {
                throw failure;
            }
            answer.value()
                    .filter(found -> !resource.equals(CLUSTER_WIDE))
                    .ifPresent(found -> found.entries().forEach(entry -> settings.put(entry.name(), entry.value())));
        }
        return Optional.of(new Guards(settings));
    }
}
