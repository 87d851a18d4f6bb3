package io.corvid.platform.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.corvid.credentials.Loopback;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives each of Kafka's listeners at least a profile's protocol, in the settings that it is handed. */
final class ListenerUpgrade {
    private static final String PLAINTEXT = "PLAINTEXT";
    private static final String PROTOCOLS = "listener.security.protocol.map";
    private static final String INTER_BROKER = "inter.broker.listener.name";
    private static final Pattern LISTENER = Pattern.compile("([^,\\s]+?)://(\\[[^]]*]|[^:,]*)");

    private final Map<String, String> values;

    ListenerUpgrade(Map<String, String> values) {
        this.values = values;
        values.putIfAbsent("listeners", "PLAINTEXT://:9092");
    }

    /** Returns each listener's protocol by its name. */
    Map<String, String> to(boolean tls, boolean sasl) {
        String protocol = sasl ? (tls ? "SASL_SSL" : "SASL_PLAINTEXT") : "SSL";
        values.putIfAbsent(
                INTER_BROKER, requireNonNullElse(values.remove("security.inter.broker.protocol"), PLAINTEXT));
        Map<String, String> protocols = protocols();
        if (PLAINTEXT.equals(protocols.get(PLAINTEXT)) && !protocols.containsKey(protocol)) {
            protocols.put(protocol, protocols.remove(PLAINTEXT));
            rename(protocol);
        }
        for (Map.Entry<String, String> listener : protocols.entrySet()) {
            String old = listener.getValue();
            String prefix = prefix(listener.getKey());
            boolean anonymous = old.equals(PLAINTEXT)
                    || (old.equals("SSL")
                            && !"required"
                                    .equals(values.getOrDefault(
                                            prefix + "ssl.client.auth", values.get("ssl.client.auth"))));
            if (sasl && anonymous) {
                listener.setValue(old.equals("SSL") ? "SASL_SSL" : protocol);
                values.putIfAbsent(prefix + "sasl.enabled.mechanisms", "GSSAPI");
            } else if (tls && old.endsWith(PLAINTEXT)) {
                listener.setValue(old.replace(PLAINTEXT, "SSL"));
            }
        }
        values.put(
                PROTOCOLS,
                protocols.entrySet().stream()
                        .map(each -> each.getKey() + ":" + each.getValue())
                        .collect(joining(",")));
        return protocols;
    }

    /** As Kafka has it, a listener that the map lacks is named after its protocol, unless it is a controller's. */
    private Map<String, String> protocols() {
        Map<String, String> protocols = new TreeMap<>();
        Stream.concat(matches("listeners").map(listener -> listener.group(1)), Stream.of(values.get(INTER_BROKER)))
                .map(ListenerUpgrade::upper)
                .forEach(name -> protocols.put(name, name));
        Settings.list(values.getOrDefault("controller.listener.names", ""))
                .forEach(name -> protocols.put(upper(name), PLAINTEXT));
        for (String pair : Settings.list(values.getOrDefault(PROTOCOLS, ""))) {
            String[] parts = pair.split(":", 2);
            protocols.computeIfPresent(upper(parts[0]), (name, assumed) -> upper(parts[parts.length - 1]));
        }
        return protocols;
    }

    /** A secure listener that is called PLAINTEXT would mislead whoever reads a log. */
    private void rename(String name) {
        for (String key : List.of(
                "listeners",
                "advertised.listeners",
                INTER_BROKER,
                "early.start.listeners",
                "controller.listener.names")) {
            values.computeIfPresent(
                    key, (unused, value) -> value.replaceAll("(?i)(^|,)\\s*PLAINTEXT(?=://|\\s*,|$)", "$1" + name));
        }
        String prefix = prefix(PLAINTEXT);
        for (String key : List.copyOf(values.keySet())) {
            if (key.startsWith(prefix)) {
                values.put(prefix(name) + key.substring(prefix.length()), requireNonNull(values.remove(key)));
            }
        }
    }

    /** No name is looked up, since what it means can change. */
    boolean isLoneOnLoopback() {
        boolean lone = Settings.list(values.getOrDefault("process.roles", "")).size() == 2
                && Stream.of(
                                "controller.quorum.voters",
                                "controller.quorum.bootstrap.servers",
                                "corvid.cluster.initial.controllers")
                        .allMatch(key ->
                                Settings.list(values.getOrDefault(key, "")).size() < 2);
        return lone
                && Stream.concat(matches("listeners"), matches("advertised.listeners"))
                        .allMatch(listener -> Loopback.is(listener.group(2)));
    }

    private Stream<MatchResult> matches(String key) {
        return LISTENER.matcher(values.getOrDefault(key, "")).results();
    }

    static String prefix(String listener) {
        return "listener.name." + listener.toLowerCase(Locale.ROOT) + ".";
    }

    private static String upper(String name) {
        return name.strip().toUpperCase(Locale.ROOT);
    }
}
