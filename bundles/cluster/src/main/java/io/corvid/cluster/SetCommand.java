package io.corvid.cluster;

import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.cluster.state.Surveyor;
import io.corvid.credentials.Causes;
import io.corvid.credentials.Options;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigsOptions;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.jspecify.annotations.Nullable;

/**
 * {@code corvid cluster set KEY=VALUE...}: makes Kafka's settings the cluster-wide default, all or none.
 */
record SetCommand(Surveyor surveyor, Invocation user) {

    /**
     * What {@code --json} prints.
     *
     * @param inForce the keys whose cluster-wide default now has the value, whatever the files say
     * @param changed those whose default was set or deleted
     * @param fromFiles the others
     */
    record Report(List<String> inForce, List<String> changed, List<String> fromFiles) {}

    void run() throws CommandException, IOException {
        Collection<Config> brokers =
                surveyor.brokerSettings(surveyor.liveBrokers()).values();
        Map<String, @Nullable String> changes = new TreeMap<>();
        List<String> inForce = new ArrayList<>();
        List<String> fromFiles = new ArrayList<>();
        for (String setting : Options.option(user, "setting")) {
            String[] parts = setting.split("=", 2);
            String key = parts[0].strip();
            String value = parts.length == 2 ? parts[1].strip() : null;
            List<ConfigEntry> entries = brokers.stream()
                    .map(settings -> settings.get(key))
                    .filter(entry -> entry != null && !entry.isReadOnly() && !entry.isSensitive())
                    .toList();
            String present = entries.stream()
                    .flatMap(entry ->
                            valueFrom(entry, Set.of(ConfigEntry.ConfigSource.DYNAMIC_DEFAULT_BROKER_CONFIG)).stream())
                    .findAny()
                    .orElse(null);
            boolean isDefault =
                    value != null && (value.equals(present) || maySet(key, value, entries, present != null));
            (isDefault ? inForce : fromFiles).add(key);
            if ((isDefault || value == null) && !Objects.equals(value, present)) {
                changes.put(key, value);
            }
        }
        apply(changes);
        ClusterCommand.print(
                user,
                new Report(inForce, List.copyOf(changes.keySet()), fromFiles),
                Stream.concat(
                                inForce.stream()
                                        .map(key -> key
                                                + (changes.containsKey(key)
                                                        ? " is now the cluster's default."
                                                        : " was the cluster's default already.")),
                                fromFiles.stream()
                                        .map(key -> key + " comes from each node's file, as it was at its start."))
                        .toList());
    }

    /** A value cannot be left to the files while an older default would hide it. */
    private boolean maySet(String key, String value, List<ConfigEntry> entries, boolean hasDefault)
            throws CommandException, IOException {
        boolean mayPass = Options.isOn(user, "where-possible") && !hasDefault;
        if (mayPass && areStartedWith(entries, value)) {
            return false;
        }
        Optional<String> refusal = entries.isEmpty()
                ? Optional.of("it is unknown, a password, or read only at a start")
                : refusal(key, value);
        if (refusal.isPresent() && !mayPass) {
            throw new CommandException(
                    "Nothing was changed, since " + key + " cannot be set so: " + refusal.get() + ".");
        }
        return refusal.isEmpty();
    }

    private static boolean areStartedWith(List<ConfigEntry> entries, String value) {
        Set<ConfigEntry.ConfigSource> atStart =
                Set.of(ConfigEntry.ConfigSource.STATIC_BROKER_CONFIG, ConfigEntry.ConfigSource.DEFAULT_CONFIG);
        return entries.stream().allMatch(entry -> valueFrom(entry, atStart).equals(Optional.of(value)));
    }

    private static Optional<String> valueFrom(ConfigEntry entry, Set<ConfigEntry.ConfigSource> sources) {
        return entry.synonyms().stream()
                .filter(synonym -> synonym.name().equals(entry.name()) && sources.contains(synonym.source()))
                .findFirst()
                .map(ConfigEntry.ConfigSynonym::value);
    }

    /** Kafka alone knows which keys are for one broker only, and which changes are too large to make at once. */
    private Optional<String> refusal(String key, String value) throws IOException {
        try {
            alter(Map.of(key, value), true);
            return Optional.empty();
        } catch (ClusterException e) {
            if (e.is(InvalidRequestException.class) || e.is(InvalidConfigurationException.class)) {
                return Optional.of(Causes.of(e));
            }
            throw e;
        }
    }

    private void apply(Map<String, @Nullable String> changes) throws CommandException {
        if (!changes.isEmpty() && !Options.isOn(user, "dry-run")) {
            ClusterCommand.audited(
                    user, EventType.CLUSTER_SET.on(String.join(",", changes.keySet())), () -> alter(changes, false));
        }
    }

    private void alter(Map<String, ? extends @Nullable String> changes, boolean onlyValidate) throws IOException {
        surveyor.cluster()
                .ask(
                        "change its settings",
                        admin -> admin.incrementalAlterConfigs(
                                        Map.of(Topics.CLUSTER_WIDE, Topics.operations(changes)),
                                        new AlterConfigsOptions().validateOnly(onlyValidate))
                                .all());
    }
}
