package io.corvid.console.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.audit.Act;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Internal;
import io.corvid.console.cluster.Kafka;
import io.corvid.console.cluster.Partitions;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** Creates, configures, grows and deletes topics. Each needs what Kafka asks of a client. */
record TopicChanges(Kafka kafka) {
    private static final int MOST_PARTITIONS = 10_000;

    void addTo(Router router) {
        router.named("POST topic", Right.EDIT_TOPICS, this::create);
        router.named("POST topic/settings", Right.EDIT_TOPICS, this::configure);
        router.named("POST topic/partitions", Right.EDIT_TOPICS, this::grow);
        router.named("DELETE topic", Right.DELETE, this::delete);
    }

    /** The node may change the cluster's own topics, so no authorizer's answer can be enough. */
    static Act allowed(Call call, EventType type, Operation operation, Cluster cluster) throws IOException {
        Act act = type.on(call.name());
        if (Internal.isTopic(act.subject()) || Internal.isAdopted(act.subject(), cluster)) {
            throw call.caller()
                    .refusal(
                            act,
                            "A topic whose name starts with two underscores, or that holds a "
                                    + "registry's schemas, is the cluster's own. The console changes no such topic.");
        }
        call.caller().require(act, operation, ResourceType.TOPIC, act.subject());
        return act;
    }

    private Object create(Call call) throws IOException {
        Act act = allowed(call, EventType.TOPIC_CREATE, Operation.CREATE, kafka.cluster());
        Optional<Integer> partitions =
                call.body().optionalNumber("partitions", 1, MOST_PARTITIONS).map(Long::intValue);
        Optional<Short> replicas =
                call.body().optionalNumber("replicas", 1, Short.MAX_VALUE).map(Long::shortValue);
        Map<String, String> settings = new TreeMap<>();
        call.body()
                .texts("settings")
                .forEach((key, value) ->
                        settings.put(key.strip(), requireNonNullElse(value, "").strip()));
        NewTopic topic = new NewTopic(act.subject(), partitions, replicas).configs(settings);
        Act sized = act.with("partitions", partitions.orElse(null)).with("replicationFactor", replicas.orElse(null));
        call.caller().audited(List.of(sized), intended -> {
            kafka.cluster()
                    .ask(
                            "create the topic",
                            admin -> admin.createTopics(List.of(topic)).all());
            // Only what Kafka has taken is written down, since a key that it does not know may hold anything.
            return List.of(intended.get(0).with("configs", Map.copyOf(settings)));
        });
        return shown(() -> partitionsOf(act.subject()) > 0);
    }

    private Object configure(Call call) throws IOException {
        Act act = allowed(call, EventType.CONFIG_ALTER, Operation.ALTER_CONFIGS, kafka.cluster());
        Map<String, @Nullable String> settings = new TreeMap<>();
        call.body()
                .texts("settings")
                .forEach((key, value) -> settings.put(key.strip(), value == null ? null : value.strip()));
        Optional<Config> before = settingsOf(act.subject());
        Map<String, String> old = before.map(Topics::own).orElse(Map.of());
        Map<String, Map<String, @Nullable String>> changes = new TreeMap<>();
        settings.forEach((key, value) -> {
            // As in the broker's own events, since a key that Kafka does not know may hold anything.
            boolean known = before.map(all -> all.get(key)).isPresent();
            changes.put(key, change(old.get(key), known || value == null ? value : Password.HIDDEN));
        });
        call.caller()
                .audited(
                        act.with("resourceType", "topic").with("changes", changes),
                        () -> kafka.cluster()
                                .ask(
                                        "change the topic's settings",
                                        admin -> admin.incrementalAlterConfigs(Map.of(
                                                        Topics.resource(act.subject()), Topics.operations(settings)))
                                                .all()));
        return shown(() -> {
            Map<String, String> now = settingsOf(act.subject()).map(Topics::own).orElse(Map.of());
            return settings.keySet().stream().allMatch(key -> Objects.equals(now.get(key), settings.get(key)));
        });
    }

    /** As the broker's own events have it. */
    static <T> Map<String, @Nullable T> change(@Nullable T old, @Nullable T next) {
        Map<String, @Nullable T> change = new LinkedHashMap<>();
        change.put("old", old);
        change.put("new", next);
        return change;
    }

    private Optional<Config> settingsOf(String topic) throws IOException {
        Partitions.describe(topic, kafka.cluster());
        return requireNonNull(
                        new Topics(kafka.cluster()).settings(List.of(topic)).get(topic))
                .value();
    }

    private Object grow(Call call) throws IOException {
        Act act = allowed(call, EventType.TOPIC_GROW, Operation.ALTER, kafka.cluster());
        call.requireConfirmation(act.subject());
        int count = (int) call.body().number("partitions", 1, MOST_PARTITIONS);
        call.caller()
                .audited(
                        act.with("old", partitionsOf(act.subject())).with("new", count),
                        () -> kafka.cluster()
                                .ask(
                                        "add partitions",
                                        admin -> admin.createPartitions(
                                                        Map.of(act.subject(), NewPartitions.increaseTo(count)))
                                                .all()));
        return shown(() -> partitionsOf(act.subject()) >= count);
    }

    private Object delete(Call call) throws IOException {
        Act act = allowed(call, EventType.TOPIC_DELETE, Operation.DELETE, kafka.cluster());
        call.requireConfirmation(act.subject());
        call.caller()
                .audited(
                        act,
                        () -> kafka.cluster()
                                .ask(
                                        "delete the topic",
                                        admin -> admin.deleteTopics(List.of(act.subject()))
                                                .all()));
        return shown(() -> partitionsOf(act.subject()) == 0);
    }

    private int partitionsOf(String topic) throws IOException {
        return new Topics(kafka.cluster())
                .describe(List.of(topic)).values().stream()
                        .mapToInt(found -> found.partitions().size())
                        .sum();
    }

    private Object shown(Arrival arrival) {
        Arrival.await(arrival);
        kafka.observatory().changed();
        return Map.of();
    }
}
