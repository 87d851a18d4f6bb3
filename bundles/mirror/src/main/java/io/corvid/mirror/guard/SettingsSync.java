package io.corvid.mirror.guard;

import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;

import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.transfer.cluster.Answer;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.journal.Changes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/** Gives each mirror its topic's settings, as MirrorMaker chooses them, and writes only what differs. */
record SettingsSync(Route route) {
    private static final int MEGABYTE = 1 << 20;

    /** Returns what differs afterwards. */
    List<String> run(Round round) throws IOException {
        FlowSettings flow = route.settings();
        Set<String> topics = round.survey().topics().keySet();
        Map<String, Answer<Config>> sources = new TreeMap<>(new Topics(route.source()).settings(topics));
        Map<String, Answer<Config>> targets = new Topics(route.target())
                .settings(topics.stream().map(flow::targetTopic).toList());
        List<String> differences = new ArrayList<>();
        Map<ConfigResource, Collection<AlterConfigOp>> changes = new HashMap<>();
        sources.forEach((topic, source) -> {
            String name = flow.targetTopic(topic);
            Answer<Config> target = targets.getOrDefault(name, new Answer<>(null, null));
            source.trouble()
                    .or(target::trouble)
                    .filter(failure -> failure.is(AuthorizationException.class))
                    .ifPresent(failure -> differences.add(failed(name, failure)));
            Optional<Integer> room = round.entries().get(Shelves.ROOM, topic);
            room.ifPresent(bytes -> differences.add("Settings of " + name + ": " + MAX_MESSAGE_BYTES_CONFIG
                    + " is at least " + bytes + ", for a record that would not have fitted."));
            source.value()
                    .flatMap(wanted -> target.value().map(present -> changes(wanted, present, room)))
                    .filter(found -> !found.isEmpty())
                    .ifPresent(found -> changes.put(Topics.resource(name), Topics.operations(found)));
        });
        route.target()
                .answers(
                        "change the topic's settings",
                        admin -> admin.incrementalAlterConfigs(changes).values())
                .forEach((topic, answer) ->
                        answer.trouble().ifPresent(failure -> differences.add(failed(topic.name(), failure))));
        return differences;
    }

    private static String failed(String topic, ClusterException failure) {
        return "Settings of " + topic + ": " + failure.getMessage() + ".";
    }

    private Map<String, @Nullable String> changes(Config source, Config target, Optional<Integer> room) {
        Map<String, @Nullable String> wanted = new HashMap<>();
        target.entries().stream()
                .filter(entry -> entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
                .filter(entry -> route.settings().stock().mirrorsSetting(entry.name()))
                .forEach(entry -> wanted.put(entry.name(), null));
        route.settings()
                .stock()
                .mirroredSettings(source)
                .entries()
                .forEach(entry -> wanted.put(entry.name(), entry.value()));
        room.ifPresent(bytes -> wanted.compute(
                MAX_MESSAGE_BYTES_CONFIG,
                (key, own) -> Integer.toString(own == null ? bytes : Math.max(bytes, Integer.parseInt(own)))));
        wanted.entrySet()
                .removeIf(each -> Optional.ofNullable(target.get(each.getKey()))
                        .filter(present ->
                                present.value() != null && present.value().equals(each.getValue()))
                        .isPresent());
        return wanted;
    }

    /** A source counts a record's size as it was compressed, and may have the higher limit. */
    int makeRoom(String topic, int bytes) throws IOException {
        String name = route.settings().targetTopic(topic);
        int limit = limitOf(name);
        if (bytes <= limit) {
            return limit;
        }
        int needed = (int) Math.min(Integer.MAX_VALUE, (bytes / MEGABYTE + 1L) * MEGABYTE);
        route.journal().write(Changes.unconditional().put(Shelves.ROOM, topic, needed));
        Collection<AlterConfigOp> raise = Topics.operations(Map.of(MAX_MESSAGE_BYTES_CONFIG, Integer.toString(needed)));
        route.target()
                .ask(
                        "raise " + MAX_MESSAGE_BYTES_CONFIG + " of " + name + " to " + needed,
                        admin -> admin.incrementalAlterConfigs(Map.of(Topics.resource(name), raise))
                                .all());
        // Until a broker shows the new limit, the task asks again.
        return limitOf(name);
    }

    /** Without the right to know it, the target itself will say what is too large. */
    private int limitOf(String topic) throws IOException {
        Answer<Config> answer =
                new Topics(route.target()).settings(List.of(topic)).getOrDefault(topic, new Answer<>(null, null));
        ClusterException failure = answer.failure();
        if (failure != null && !failure.is(AuthorizationException.class)) {
            throw failure;
        }
        return answer.value()
                .map(settings -> settings.get(MAX_MESSAGE_BYTES_CONFIG))
                .map(entry -> Integer.valueOf(entry.value()))
                .orElse(Integer.MAX_VALUE);
    }
}
