package io.corvid.connect.secret;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.secret.Secrets;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigTransformer;
import org.apache.kafka.connect.runtime.ConnectorConfig;
import org.apache.kafka.connect.runtime.TaskConfig;
import org.apache.kafka.connect.runtime.WorkerConfigTransformer;
import org.jspecify.annotations.Nullable;

/** Resolves the placeholders in connectors' and tasks' settings, from the allow-list alone. It is thread-safe. */
public final class ConnectorSecrets extends WorkerConfigTransformer {
    private static final String PLACEHOLDER = "\\$\\{\\h*+[A-Za-z][\\w.-]*+\\h*+:[^}]*+}";
    private static final Pattern OWN = Pattern.compile("(?<!\\$)" + PLACEHOLDER);
    private static final Pattern ESCAPED = Pattern.compile("\\$" + PLACEHOLDER);
    private static final String RELOAD = ConnectorConfig.CONFIG_RELOAD_ACTION_CONFIG;

    /** Kafka's providers, as the worker's file sets them up. */
    public interface Providers {
        Map<String, String> transform(@Nullable String connector, Map<String, String> settings);
    }

    /**
     * Settings with their secrets.
     *
     * @param faults by key, for the user
     */
    public record Resolution(Map<String, String> values, Map<String, String> faults) {
        @Override
        public String toString() {
            return faults.toString();
        }
    }

    private final Secrets secrets;
    private final ConnectorRules rules;
    private final Providers providers;
    private final Set<String> providerNames;

    /** By connector and placeholder, the oldest value that may still be in use. */
    private final Map<String, Map<String, String>> handedOut = new ConcurrentHashMap<>();

    private final SecretHistory history = new SecretHistory();

    public ConnectorSecrets(Secrets secrets, ConnectorRules rules, Providers providers, Set<String> providerNames) {
        super(null, Map.of());
        this.secrets = secrets;
        this.rules = rules;
        this.providers = providers;
        this.providerNames = providerNames;
    }

    @Override
    public @Nullable Map<String, String> transform(@Nullable String connector, @Nullable Map<String, String> given) {
        if (given == null) {
            return null;
        }
        if (connector != null) {
            // Noted first: a rotation in between then causes a restart too many, and not one too few.
            Map<String, String> known = handedOut.computeIfAbsent(connector, name -> new ConcurrentHashMap<>());
            ownSecrets(given).forEach(known::putIfAbsent);
        }
        Resolution resolution = resolve(connector, given);
        if (!resolution.faults().isEmpty()) {
            throw new ConfigException(String.join(" ", resolution.faults().values()));
        }
        return resolution.values();
    }

    /** With a connector's name, Connect restarts it when a provider's secret expires. */
    public Resolution resolve(@Nullable String connector, Map<String, String> given) {
        Map<String, String> values = new HashMap<>(given);
        Map<String, String> faults = new TreeMap<>();
        given.forEach((key, value) -> {
            if (value != null) {
                try {
                    String resolved = resolve(reloads(given) ? connector : null, key, value);
                    rules.fault(key, resolved, given.keySet()).ifPresent(fault -> faults.put(key, fault));
                    values.put(key, resolved);
                } catch (IOException e) {
                    faults.put(key, String.valueOf(e.getMessage()));
                }
            }
        });
        return new Resolution(values, faults);
    }

    private String resolve(@Nullable String connector, String key, String value) throws IOException {
        List<MatchResult> kafkas = kafkasIn(value);
        String resolved = kafkas.isEmpty() ? secrets.resolveFromNetwork(key, value) : value;
        for (MatchResult placeholder : kafkas) {
            resolved = resolved.replace(placeholder.group(), ask(connector, key, placeholder));
        }
        if (!kafkasIn(resolved).isEmpty()
                || (!kafkas.isEmpty() && ownIn(value).findAny().isPresent())) {
            throw new IOException(key + " mixes or nests the placeholders of config.providers with others. "
                    + "Use one kind in a setting.");
        }
        return resolved;
    }

    private String ask(@Nullable String connector, String key, MatchResult placeholder) throws IOException {
        String text = placeholder.group();
        String provider = placeholder.group(1);
        secrets.checkFromNetwork(key, provider, text.substring(provider.length() + "${:".length(), text.length() - 1));
        String path = Objects.toString(placeholder.group(3), "");
        if (!path.isEmpty()
                && Stream.of(path, path + "/" + placeholder.group(4))
                        .filter(name -> name.contains("/"))
                        .anyMatch(rules.files()::includes)) {
            throw new IOException(key + " has " + text + ", which names a file of the node's.");
        }
        String secret;
        try {
            secret = providers.transform(connector, Map.of("value", text)).getOrDefault("value", text);
        } catch (RuntimeException e) {
            // Its message may quote the file.
            throw new IOException(key + " has " + text + ", whose provider threw "
                    + e.getClass().getName() + ".");
        }
        if (secret.equals(text)) {
            throw new IOException(key + " has " + text + ", which the providers of the worker's file do not know.");
        }
        secrets.conceal(secret);
        history.remember(text, secret);
        return secret;
    }

    private List<MatchResult> kafkasIn(String value) {
        return !value.contains("${")
                ? List.of()
                : ConfigTransformer.DEFAULT_PATTERN
                        .matcher(value)
                        .results()
                        .filter(placeholder -> providerNames.contains(placeholder.group(1)))
                        .toList();
    }

    private Stream<String> ownIn(String value) {
        return OWN.matcher(value)
                .results()
                .map(MatchResult::group)
                .filter(placeholder -> kafkasIn(placeholder).isEmpty());
    }

    private static boolean reloads(Map<String, String> given) {
        return !ConnectorConfig.CONFIG_RELOAD_ACTION_NONE.equalsIgnoreCase(
                Objects.toString(given.get(RELOAD), "").strip());
    }

    /** Whether one of Kafka's providers is asked for these settings. */
    public boolean usesProviders(Map<String, String> given) {
        return texts(given).anyMatch(value -> !kafkasIn(value).isEmpty());
    }

    /** Whether a secret has changed since the connector or a task got it. It says so once. */
    public boolean hasRotated(String connector, Map<String, String> given) {
        Map<String, String> known = handedOut.getOrDefault(connector, Map.of());
        boolean rotated = !known.isEmpty()
                && reloads(given)
                && ownSecrets(given).entrySet().stream()
                        .anyMatch(now -> !now.getValue().equals(known.getOrDefault(now.getKey(), now.getValue())));
        if (rotated) {
            handedOut.remove(connector);
        }
        return rotated;
    }

    public void forgetAllBut(Set<String> connectors) {
        handedOut.keySet().retainAll(connectors);
    }

    private Map<String, String> ownSecrets(Map<String, String> given) {
        return resolved(texts(given).flatMap(this::ownIn).collect(toSet()));
    }

    private Map<String, String> resolved(Set<String> texts) {
        Map<String, String> found = new HashMap<>();
        for (String text : texts) {
            try {
                String secret = resolve(null, "A connector", text);
                found.put(text, secret);
                history.remember(text, secret);
            } catch (IOException toldWhenItStarts) {
                found.remove(text);
            }
        }
        return found;
    }

    /**
     * Puts the connector's placeholders back into its tasks' settings, which are stored and shown. Connect does that
     * only where a task has a secret under the connector's key for it.
     */
    public List<Map<String, String>> withPlaceholders(Map<String, String> connector, List<Map<String, String>> tasks) {
        Set<String> placeholders = texts(connector)
                .flatMap(value ->
                        Stream.concat(ownIn(value), kafkasIn(value).stream().map(MatchResult::group)))
                .collect(toSet());
        // So that the history has their present values.
        resolved(placeholders);
        UnaryOperator<String> reversal = history.reversal(
                placeholders,
                texts(connector)
                        .flatMap(value -> ESCAPED.matcher(value).results().map(MatchResult::group))
                        .toList());
        return tasks.stream()
                .map(task -> {
                    Map<String, String> safe = new HashMap<>(task);
                    safe.replaceAll((key, value) -> value == null
                                    || value.equals(connector.get(key))
                                    || key.equals(TaskConfig.TASK_CLASS_CONFIG)
                            ? value
                            : reversal.apply(value));
                    return safe;
                })
                .toList();
    }

    private static Stream<String> texts(Map<String, String> settings) {
        return settings.values().stream().filter(Objects::nonNull);
    }
}
