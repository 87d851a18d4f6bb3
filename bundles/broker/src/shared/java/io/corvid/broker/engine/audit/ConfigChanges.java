package io.corvid.broker.engine.audit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.corvid.broker.engine.Release;
import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.audit.Reading.Result;
import io.corvid.broker.engine.cluster.InternalSettings;
import io.corvid.credentials.event.EventType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.admin.AlterConfigOp.OpType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData;
import org.apache.kafka.common.requests.AlterClientQuotasRequest;
import org.apache.kafka.common.requests.AlterClientQuotasResponse;
import org.apache.kafka.common.requests.AlterConfigsResponse;
import org.apache.kafka.common.requests.IncrementalAlterConfigsResponse;
import org.jspecify.annotations.Nullable;

/** Reads the requests that change settings and quotas. An old value of null means that the default applied. */
final class ConfigChanges {
    static final String CHANGES = "changes";

    private static final String DEFAULT = "<default>";

    /** So that every key fits into the event. */
    private static final int MOST_KEYS = 1000;

    private ConfigChanges() {}

    /** Kafka hides passwords, and the values of keys that it does not know. */
    static @Nullable String shown(ConfigResource.Type type, String key, @Nullable String value) {
        return value == null ? null : KafkaConfig.loggableValue(type, key, value);
    }

    static Reading incremental(IncrementalAlterConfigsRequestData request, Present present) {
        return request.validateOnly()
                ? Reading.nothing()
                : Reading.of(
                        request.resources().stream().map(asked -> {
                            ConfigResource resource = resource(asked.resourceType(), asked.resourceName());
                            Map<String, String> old = resource.type() == ConfigResource.Type.BROKER_LOGGER
                                    ? Release.loggers()
                                    : present.settings(resource);
                            Map<String, Object> changes = new TreeMap<>();
                            asked.configs().forEach(setting -> {
                                OpType operation = OpType.forId(setting.configOperation());
                                String verb = operation == OpType.APPEND || operation == OpType.SUBTRACT
                                        ? operation.name().toLowerCase(Locale.ROOT)
                                        : "new";
                                changes.put(
                                        setting.name(),
                                        values(
                                                resource,
                                                setting.name(),
                                                old,
                                                verb,
                                                operation == OpType.DELETE ? null : setting.value()));
                            });
                            return change(resource, changes);
                        }),
                        IncrementalAlterConfigsResponse.class,
                        response -> response.data().responses().stream()
                                .map(each -> new Result(
                                        resource(each.resourceType(), each.resourceName()), each.errorCode())));
    }

    /** It deletes the keys that it omits, but for Corvid's own. */
    static Reading legacy(AlterConfigsRequestData request, Present present) {
        return request.validateOnly()
                ? Reading.nothing()
                : Reading.of(
                        request.resources().stream().map(asked -> {
                            ConfigResource resource = resource(asked.resourceType(), asked.resourceName());
                            Map<String, String> old = present.settings(resource);
                            Map<String, Object> changes = new TreeMap<>();
                            old.keySet().stream()
                                    .filter(key -> !key.startsWith(InternalSettings.PREFIX))
                                    .forEach(key -> changes.put(key, values(resource, key, old, "new", null)));
                            asked.configs()
                                    .forEach(setting -> changes.put(
                                            setting.name(),
                                            values(resource, setting.name(), old, "new", setting.value())));
                            return change(resource, changes);
                        }),
                        AlterConfigsResponse.class,
                        response -> response.data().responses().stream()
                                .map(each -> new Result(
                                        resource(each.resourceType(), each.resourceName()), each.errorCode())));
    }

    private static ConfigResource resource(byte type, String name) {
        return new ConfigResource(ConfigResource.Type.forId(type), name);
    }

    private static Map<String, @Nullable Object> values(
            ConfigResource resource, String key, Map<String, String> old, String verb, @Nullable String value) {
        return pair(shown(resource.type(), key, old.get(key)), verb, shown(resource.type(), key, value));
    }

    private static Map<String, @Nullable Object> pair(@Nullable Object old, String verb, @Nullable Object value) {
        Map<String, @Nullable Object> pair = new LinkedHashMap<>();
        pair.put("old", old);
        pair.put(verb, value);
        return pair;
    }

    private static Change change(ConfigResource resource, Map<String, Object> changes) {
        if (changes.size() > MOST_KEYS) {
            throw new IllegalArgumentException("it changes more than " + MOST_KEYS + " keys of one resource. Split it");
        }
        return new Change(
                resource,
                EventType.CONFIG_ALTER
                        .on(resource.name().isEmpty() ? DEFAULT : resource.name())
                        .with("resourceType", resource.type().name().toLowerCase(Locale.ROOT))
                        .with(CHANGES, changes));
    }

    static Reading quotas(AlterClientQuotasRequest request, Present present) {
        return request.validateOnly()
                ? Reading.nothing()
                : Reading.of(
                        request.entries().stream().map(asked -> {
                            Map<String, Double> old = present.quotas(asked.entity());
                            Map<String, Object> changes = new TreeMap<>();
                            asked.ops()
                                    .forEach(quota ->
                                            changes.put(quota.key(), pair(old.get(quota.key()), "new", quota.value())));
                            return Change.of(EventType.QUOTA_ALTER
                                    .on(name(asked.entity().entries()))
                                    .with(CHANGES, changes));
                        }),
                        AlterClientQuotasResponse.class,
                        response -> response.data().entries().stream().map(entry -> {
                            Map<String, String> entity = new HashMap<>();
                            entry.entity().forEach(part -> entity.put(part.entityType(), part.entityName()));
                            return new Result(name(entity), entry.errorCode());
                        }));
    }

    private static String name(Map<String, String> entity) {
        return new TreeMap<>(entity)
                .entrySet().stream()
                        .map(part -> part.getKey() + "=" + requireNonNullElse(part.getValue(), DEFAULT))
                        .collect(joining(","));
    }
}
