package io.corvid.credentials.http;

import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.credentials.tls.TlsOptions;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One listener's settings. What it does not say about TLS is as for Kafka's listeners.
 *
 * @param name the middle of its keys: {@code corvid.NAME.listener}
 */
public record ListenerSettings(String name, Map<String, ?> values, Node node, Secrets secrets) {
    private static final List<String> KEYSTORE =
            List.of("keystore.location", "keystore.type", "keystore.password", "key.password");
    private static final List<String> TRUSTSTORE =
            List.of("truststore.location", "truststore.type", "truststore.password");
    private static final List<String> SINGLE = List.of(
            "enabled.protocols", "cipher.suites", "allow.dn.changes", "allow.san.changes", "principal.mapping.rules");

    public String key(String end) {
        return "corvid." + name + "." + end;
    }

    /** Empty if it is not set. */
    public String get(String end) {
        return Objects.toString(values.get(key(end)), "");
    }

    /** One of Kafka's settings. */
    String kafka(String key, String otherwise) throws IOException {
        String value = node.kafkaSettings().getOrDefault(key, otherwise);
        for (String provider :
                node.kafkaSettings().getOrDefault("config.providers", "").split("\\s*,\\s*", -1)) {
            if (value.contains("${" + provider + ":")) {
                throw new IOException(
                        key + " comes from config.providers, which only Kafka can ask. Give this listener its own "
                                + key("ssl.*"));
            }
        }
        return secrets.resolve(key, value);
    }

    /** The node's options, with clients named as this listener says, or else as Kafka's listeners name them. */
    TlsOptions tlsOptions() throws IOException {
        Map<String, Object> options = new HashMap<>(values);
        String builder = kafka("principal.builder.class", "");
        if (!get("principal").isEmpty()) {
            options.put("corvid.principal", get("principal"));
        } else if (builder.matches("(io\\.corvid\\..*\\.)?(FingerprintKafka|Sha256)PrincipalBuilder")) {
            options.put("corvid.principal", builder.contains("Sha256") ? "fingerprint" : "serial");
        }
        return TlsOptions.of(options);
    }

    /** A store's settings are all the listener's own or all the node's, so no password goes to another file. */
    public StoreSettings tls() throws IOException {
        String prefix = key("ssl.");
        List<String> known =
                Stream.of(KEYSTORE, TRUSTSTORE, SINGLE).flatMap(List::stream).toList();
        for (String given : values.keySet()) {
            if (given.startsWith(prefix) && !known.contains(given.substring(prefix.length()))) {
                throw new IOException(
                        "there is no setting " + given + ". After " + prefix + " come: " + String.join(", ", known));
            }
        }
        Map<String, String> tls = new HashMap<>();
        for (String end : known) {
            String deciding =
                    KEYSTORE.contains(end) ? KEYSTORE.get(0) : TRUSTSTORE.contains(end) ? TRUSTSTORE.get(0) : end;
            tls.put(prefix + end, values.containsKey(prefix + deciding) ? get("ssl." + end) : kafka("ssl." + end, ""));
        }
        return new StoreSettings(prefix, tls);
    }

    /** Leaves out the values, which may be secret. */
    @Override
    public String toString() {
        return name;
    }
}
