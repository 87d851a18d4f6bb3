package io.corvid.connect.worker;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.credentials.kafka.ReloadingSslEngineFactory;
import io.corvid.credentials.node.OwnRules;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.connect.json.JsonConverter;

/**
 * A worker's file with Corvid's defaults. One that names {@code bootstrap.servers} is a stock worker's, and brings all
 * credentials. Otherwise the worker keeps its state as the node, and the file's credentials are the connectors'.
 *
 * @param shared what connectors' clients, plugins and extensions see. It never has the node's credentials
 * @param own what the worker's stores and its membership use
 */
record WorkerSettings(Map<String, String> shared, Map<String, Object> own, boolean asNode) {
    static final String SERVERS = "bootstrap.servers";
    static final String CONFIG_TOPIC = "config.storage.topic";
    static final String STATUS_TOPIC = "status.storage.topic";

    private static final String LOGIN = "sasl.jaas.config";
    private static final List<String> LOGIN_PARTS = List.of(
            LOGIN,
            SaslConfigs.SASL_OAUTHBEARER_CLIENT_CREDENTIALS_CLIENT_SECRET,
            SaslConfigs.SASL_OAUTHBEARER_ASSERTION_FILE,
            SaslConfigs.SASL_OAUTHBEARER_ASSERTION_PRIVATE_KEY_FILE);
    private static final List<String> CLIENTS = List.of("producer", "consumer", "admin");
    private static final Pattern SECURITY = Pattern.compile("security\\.protocol|ssl\\..+|sasl\\..+");

    /** How to reach the cluster and to trust it, and nothing by which to log in. */
    private static final Pattern PUBLIC = Pattern.compile("bootstrap\\.servers|security\\.protocol"
            + "|ssl\\.(truststore\\.\\w+|endpoint\\.identification\\.algorithm)"
            + "|sasl\\.(mechanism|kerberos\\.service\\.name)");

    static boolean isStock(Map<String, String> file) {
        return file.containsKey(SERVERS);
    }

    /**
     * @param node the node's own client settings, if the file is no stock one
     * @param defaults what the node suggests where the file is silent, a trial's credentials among it
     */
    static WorkerSettings of(Map<String, String> file, Map<String, Object> node, Map<String, String> defaults)
            throws IOException {
        refuseUnsafe(file);
        if (String.valueOf(node.get("security.protocol"))
                        .toUpperCase(Locale.ROOT)
                        .startsWith("SASL")
                && node.get(LOGIN) == null) {
            throw new IOException("The node logs in by a JAAS file, which every connector would use too. Move its "
                    + "section KafkaClient to corvid.client.sasl.jaas.config.");
        }
        boolean asNode = !isStock(file);
        Map<String, String> shared = new HashMap<>();
        node.forEach((key, value) -> {
            if (PUBLIC.matcher(key).matches()) {
                shared.put(key, value instanceof Password hidden ? hidden.value() : text(value));
            }
        });
        shared.putAll(defaults);
        shared.putAll(file);
        addNames(shared, asNode);
        shared.putIfAbsent("key.converter", JsonConverter.class.getName());
        shared.putIfAbsent("value.converter", JsonConverter.class.getName());
        shared.putIfAbsent("ssl.engine.factory.class", ReloadingSslEngineFactory.class.getName());
        Map.copyOf(shared).forEach((key, value) -> {
            boolean inherited = key.startsWith("corvid.tls.")
                    || key.equals("ssl.engine.factory.class")
                    || (asNode && SECURITY.matcher(key).matches());
            if (inherited) {
                shared.putIfAbsent("producer." + key, value);
                shared.putIfAbsent("consumer." + key, value);
            }
        });

        Map<String, Object> own = new HashMap<>(shared);
        if (asNode) {
            own.keySet().removeIf(key -> SECURITY.matcher(key).matches());
            own.put("ssl.engine.factory.class", ReloadingSslEngineFactory.class.getName());
            own.putAll(node);
        }
        return new WorkerSettings(shared, own, asNode);
    }

    private static String text(Object value) {
        return value instanceof List<?> ? ConfigDef.convertToString(value, ConfigDef.Type.LIST) : value.toString();
    }

    /** The offsets' topic is an ordinary one, since a source with exactly-once writes to it by itself. */
    private static void addNames(Map<String, String> shared, boolean asNode) {
        String group = shared.computeIfAbsent("group.id", key -> "corvid-connect");
        shared.putIfAbsent("offset.storage.topic", group + "-offsets");
        shared.putIfAbsent(CONFIG_TOPIC, asNode ? OwnRules.CONNECT_CONFIGS + group : group + "-configs");
        shared.putIfAbsent(
                STATUS_TOPIC, asNode ? ClusterAccess.INTERNAL_TOPICS + "connect_status_" + group : group + "-status");
    }

    private static void refuseUnsafe(Map<String, String> file) throws IOException {
        if (!file.getOrDefault("admin.listeners", "").isEmpty()) {
            throw new IOException("The worker's file has admin.listeners. Remove it: /admin is on "
                    + "corvid.connect.listener, for those who may configure the cluster.");
        }
        if (file.keySet().stream().anyMatch(key -> key.startsWith("listeners.https."))) {
            throw new IOException("The worker's file has listeners.https.*. Move those settings to the node's "
                    + "corvid.connect.ssl.*, and say how callers log in with corvid.connect.authentication.");
        }
        if (!file.getOrDefault("connect.protocol", "sessioned").equalsIgnoreCase("sessioned")) {
            throw new IOException("The worker's file sets connect.protocol, and only with sessioned can workers "
                    + "trust each other. Remove it.");
        }
    }

    String get(String key) {
        return Objects.toString(shared.get(key), "");
    }

    /** The same with these settings, where it has none yet. */
    WorkerSettings withDefaults(Map<String, String> more) {
        WorkerSettings copy = new WorkerSettings(new HashMap<>(shared), new HashMap<>(own), asNode);
        more.forEach(copy.shared::putIfAbsent);
        more.forEach(copy.own::putIfAbsent);
        return copy;
    }

    /** The overrides by which a connector's clients would do without the worker's SASL login. */
    Set<String> sharedLogins() {
        return CLIENTS.stream()
                .flatMap(client -> LOGIN_PARTS.stream()
                        .filter(key -> shared.containsKey(client + "." + key)
                                || (client.equals("admin") && shared.containsKey(key)))
                        .map(key -> client + ".override." + key))
                .collect(toSet());
    }

    /** Whether the node logs in to its cluster, and connectors have nothing to log in with. */
    boolean connectorsLackCredentials(boolean certificatesRequired) {
        String protocol = get("producer.security.protocol");
        return asNode
                && (protocol.startsWith("SASL")
                        ? sharedLogins().isEmpty()
                        : protocol.equals("SSL")
                                && certificatesRequired
                                && Stream.of("location", "key")
                                        .noneMatch(end -> shared.containsKey("producer.ssl.keystore." + end)));
    }

    /** Leaves out the values, which may be secret. */
    @Override
    public String toString() {
        return "the worker's settings";
    }
}
