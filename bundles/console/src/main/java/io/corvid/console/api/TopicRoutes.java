package io.corvid.console.api;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.console.access.Caller;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Census;
import io.corvid.console.cluster.Commands;
import io.corvid.console.cluster.Disks;
import io.corvid.console.cluster.Internal;
import io.corvid.console.cluster.Kafka;
import io.corvid.console.cluster.Partitions;
import io.corvid.console.web.Fields;
import io.corvid.console.web.Json;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.jspecify.annotations.Nullable;

/** Looks at topics. Their list comes from the census, and one topic from the cluster as it is now. */
record TopicRoutes(Kafka kafka, Commands commands) {
    private static final Map<String, Comparator<Census.Topic>> ORDERS = Map.of(
            "name", comparing(Census.Topic::name),
            "partitions", comparingInt(Census.Topic::partitions),
            "records", comparingLong(Census.Topic::records),
            "bytes", comparingLong(Census.Topic::bytes),
            "rate", Comparator.comparingDouble(Census.Topic::rate),
            "health",
                    comparing(
                            Census.Topic::faults,
                            comparingInt(Census.Faults::offline)
                                    .thenComparingInt(Census.Faults::underMinIsr)
                                    .thenComparingInt(Census.Faults::underReplicated)));

    private record Row(@JsonUnwrapped Census.Topic topic, boolean internal, List<String> policies) {}

    /** The offsets are null, and the leader is -1, while it has none. The size is that of all replicas. */
    private record Partition(
            int id,
            int leader,
            List<Integer> replicas,
            List<Integer> inSync,
            @Nullable Range offsets,
            long bytes) {}

    private record Setting(
            String name,
            @Nullable String value,
            boolean own,
            @Nullable String help) {}

    private record Reader(String group, String state, long lag) {}

    /** The settings are null for someone who may not read them. */
    private record Detail(
            String name,
            String id,
            boolean internal,
            List<Partition> partitions,
            @Nullable List<Setting> settings,
            List<String> policies,
            List<Reader> groups) {}

    void addTo(Router router) {
        router.listed("GET topics", Right.VIEW, this::list);
        router.named("GET topic", Right.VIEW, this::detail);
    }

    private Object list(Call call) throws IOException {
        Census census = kafka.observatory().census();
        NavigableMap<String, Census.Topic> all = census.topics();
        boolean internal = call.optional("internal").equals("true");
        List<String> found = all.keySet().stream()
                .filter(name -> internal || !Internal.isHousekeeping(name))
                .filter(call.search())
                .toList();
        Call.Listing<Census.Topic> page = call.page(call.sorted(
                call.caller().visible(ResourceType.TOPIC, found).stream().map(all::get), ORDERS));
        Map<String, List<String>> policies = policies(call);
        return page.but(kafka.observatory().caveatOf(census))
                .with(page.rows().stream()
                        .map(topic -> new Row(
                                topic, Internal.isTopic(topic.name()), policies.getOrDefault(topic.name(), List.of())))
                        .toList());
    }

    /** A node with no engine does not know them. */
    private Map<String, List<String>> policies(Call call) throws IOException {
        return !commands.neighbours().hasCommand("policy")
                ? Map.of()
                : Json.items(commands.report(call.caller(), "policy", "list"))
                        .collect(toMap(row -> row.path("topic").asText(), row -> new Fields(row).list("policies")));
    }

    private Object detail(Call call) throws IOException {
        String name = call.name();
        call.caller().require(Operation.DESCRIBE, ResourceType.TOPIC, name);
        TopicDescription topic = Partitions.describe(name, kafka.cluster());
        return new Detail(
                name,
                topic.topicId().toString(),
                Internal.isTopic(name),
                partitionsOf(topic),
                call.caller().may(Operation.DESCRIBE_CONFIGS, ResourceType.TOPIC, name) ? settingsOf(name) : null,
                policies(call).getOrDefault(name, List.of()),
                readersOf(name, call.caller()));
    }

    private List<Partition> partitionsOf(TopicDescription topic) throws IOException {
        Map<TopicPartition, Range> ranges = new Topics(kafka.cluster()).rangesOf(List.of(topic));
        // Kafka gives a broker that is down no address.
        Set<Integer> holders = topic.partitions().stream()
                .flatMap(partition -> partition.replicas().stream())
                .filter(node -> !node.isEmpty())
                .map(Node::id)
                .collect(toSet());
        Map<TopicPartition, Long> sizes = Disks.of(holders, kafka.cluster()).sizes();
        return topic.partitions().stream()
                .map(info -> new Partition(
                        info.partition(),
                        Partitions.leaderOf(info),
                        info.replicas().stream().map(Node::id).toList(),
                        info.isr().stream().map(Node::id).toList(),
                        ranges.get(new TopicPartition(topic.name(), info.partition())),
                        sizes.getOrDefault(new TopicPartition(topic.name(), info.partition()), 0L)))
                .toList();
    }

    private List<Setting> settingsOf(String topic) throws IOException {
        DescribeConfigsOptions documented = new DescribeConfigsOptions().includeDocumentation(true);
        ConfigResource resource = Topics.resource(topic);
        return kafka
                .cluster()
                .ask(
                        "read the topic's settings",
                        admin -> admin.describeConfigs(List.of(resource), documented)
                                .values()
                                .get(resource))
                .entries()
                .stream()
                .map(entry -> new Setting(
                        entry.name(),
                        entry.value(),
                        entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG,
                        entry.documentation() == null
                                ? null
                                : entry.documentation()
                                        .replaceAll("<[^>]*>", " ")
                                        .replaceAll("\\s+", " ")))
                .sorted(comparing(Setting::name))
                .toList();
    }

    private List<Reader> readersOf(String topic, Caller caller) {
        NavigableMap<String, Census.Group> all = kafka.observatory().census().groups();
        List<String> reading = all.values().stream()
                .filter(group -> group.lag().containsKey(topic))
                .map(Census.Group::name)
                .toList();
        return caller.visible(ResourceType.GROUP, reading).stream()
                .map(all::get)
                .map(group -> new Reader(group.name(), group.state(), group.lagIn(topic::equals)))
                .toList();
    }
}
