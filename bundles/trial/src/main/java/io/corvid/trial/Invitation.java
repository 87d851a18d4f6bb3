package io.corvid.trial;

import static java.util.stream.Collectors.joining;

import io.corvid.credentials.Jaas;
import io.corvid.credentials.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A client's settings for the node's first client listener, and a command that tries them. */
record Invitation(String host, int port, String protocol, boolean wantsCertificate) {
    private static final Pattern LISTENER = Pattern.compile("([^,\\s]+?)://\\[?([^,\\]]*?)]?:(\\d+)\\s*(?:,|$)");

    /** The profile has given each listener its place in the map of protocols. */
    static Optional<Invitation> to(Map<String, String> kafka) {
        List<String> controllers = List.of(kafka.getOrDefault("controller.listener.names", "")
                .toUpperCase(Locale.ROOT)
                .split("\\s*,\\s*", -1));
        return listeners(kafka)
                .filter(listener -> !controllers.contains(listener.group(1).toUpperCase(Locale.ROOT)))
                .findFirst()
                .map(listener -> {
                    Matcher protocol = Pattern.compile("(?i)(?:^|,)" + Pattern.quote(listener.group(1)) + ":(\\w+)")
                            .matcher(kafka.getOrDefault("listener.security.protocol.map", ""));
                    return new Invitation(
                            listener.group(2),
                            Integer.parseInt(listener.group(3)),
                            protocol.find() ? protocol.group(1) : listener.group(1),
                            "required".equals(kafka.get("ssl.client.auth")));
                });
    }

    /** Those that the node's certificate must name. */
    static Set<String> hosts(Map<String, String> kafka) {
        Set<String> hosts = new TreeSet<>(Set.of("localhost", "127.0.0.1", "::1"));
        listeners(kafka)
                .map(listener -> listener.group(2))
                .filter(host -> host.matches("127(\\.\\d+){3}"))
                .forEach(hosts::add);
        return hosts;
    }

    private static Stream<MatchResult> listeners(Map<String, String> kafka) {
        return LISTENER.matcher(
                        kafka.getOrDefault("advertised.listeners", "") + "," + kafka.getOrDefault("listeners", ""))
                .results();
    }

    String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    String properties(Path directory, boolean certificates, boolean kdc) {
        List<String> lines =
                new ArrayList<>(List.of("bootstrap.servers=" + address(), "security.protocol=" + protocol));
        if (certificates) {
            lines.add("ssl.truststore.type=PEM");
            lines.add("ssl.truststore.location=" + escape(directory.resolve(TrialCertificates.AUTHORITY)));
        }
        if (certificates && wantsCertificate) {
            lines.add("ssl.keystore.type=PEM");
            lines.add("ssl.keystore.location=" + escape(directory.resolve(TrialCertificates.CLIENT)));
        }
        if (kdc) {
            lines.add("sasl.mechanism=GSSAPI");
            lines.add("sasl.kerberos.service.name=kafka");
            lines.add("sasl.jaas.config="
                    + escape(Jaas.keytabLogin(
                            directory.resolve(TrialKdc.CLIENT_KEYTAB).toString(),
                            TrialComponent.USER + "@" + Trial.REALM)));
        }
        return String.join("\n", lines) + "\n";
    }

    /** Kafka's tools read their files as Latin-1. */
    private static String escape(Object value) {
        return value.toString()
                .chars()
                .mapToObj(letter -> letter == '\\'
                        ? "\\\\"
                        : letter < ' ' || letter > '~' ? "\\u%04x".formatted(letter) : Character.toString(letter))
                .collect(joining());
    }

    /** As a shell takes it. */
    static String word(Object text) {
        return text.toString().matches("[\\w./=:@-]+")
                ? text.toString()
                : "'" + text.toString().replace("'", "'\\''") + "'";
    }
}
