package io.corvid.connect.worker;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.command.CommandException;
import io.corvid.connect.ConnectKeys;
import io.corvid.connect.secret.NodeFiles;
import io.corvid.credentials.Loopback;
import io.corvid.credentials.config.PropertiesFile;
import io.corvid.credentials.http.ListenerAddress;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Gathers what a worker starts from: its file, the node's settings, and a look at the cluster. Calls may block. */
final class Preparation {
    private static final Duration CLUSTER_LIMIT = Duration.ofSeconds(10);
    private static final String JAAS_FILE = "java.security.auth.login.config";
    private static final int USUAL_REPLICAS = 3;

    private final Surroundings around;
    private final Map<String, String> kafka;
    private final Path trial;
    private final Map<String, String> file;
    private final Map<String, Object> connection;

    Preparation(Surroundings around) throws IOException {
        this.around = around;
        kafka = around.node().kafkaSettings();
        trial = around.node().dataDirectory().resolve("trial");
        String name = around.settings().get("config");
        file = name.isEmpty() ? Map.of() : resolved(Path.of(name));
        connection = WorkerSettings.isStock(file) ? Map.of() : around.cluster().connect(Map::copyOf);
    }

    private static Map<String, String> read(Path path) throws IOException {
        try {
            return PropertiesFile.read(path);
        } catch (CommandException e) {
            throw new IOException(e.getMessage() + " Mend it, or change corvid.connect.config.");
        }
    }

    /** What one of the file's own providers is to resolve is left to Kafka. */
    private Map<String, String> resolved(Path path) throws IOException {
        Map<String, String> given = read(path);
        around.secrets().checkForClear(path, given);
        Set<String> kafkas = providers(given);
        Map<String, String> resolved = new HashMap<>(given);
        for (Map.Entry<String, String> setting : resolved.entrySet()) {
            if (kafkas.stream().noneMatch(name -> setting.getValue().contains("${" + name + ":"))) {
                setting.setValue(around.secrets().resolve(setting.getKey(), setting.getValue()));
            }
        }
        return resolved;
    }

    private static Set<String> providers(Map<String, String> settings) {
        return Stream.of(settings.getOrDefault("config.providers", "").split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .collect(toSet());
    }

    /** The names that the node's resolver leaves alone, or does not know. */
    Set<String> providerNames() {
        return Stream.concat(providers(file).stream(), providers(kafka).stream())
                .collect(toSet());
    }

    ListenerAddress listener() throws IOException {
        String key = around.settings().key("listener");
        Object given = around.settings().values().get(key);
        String text = Objects.toString(given, file.getOrDefault("listeners", ConnectKeys.USUAL_LISTENER));
        return ListenerAddress.of(text)
                .orElseThrow(() -> new IOException((given == null ? "The worker's listeners" : key) + " is \"" + text
                        + "\". Connect needs one listener: set " + key + " to http://HOST:PORT or https://HOST:PORT."));
    }

    WorkerSettings settings() throws IOException {
        Map<String, String> defaults = new HashMap<>();
        around.settings().values().forEach((key, value) -> {
            if (key.startsWith("corvid.tls.") && !WorkerSettings.isStock(file)) {
                defaults.put(key, value.toString());
            }
        });
        if (kafka.containsKey("plugin.path")) {
            defaults.put("plugin.path", kafka.get("plugin.path"));
        }
        if (!WorkerSettings.isStock(file) && isTrial()) {
            defaults.putAll(read(trial.resolve("client.properties")));
        }
        return WorkerSettings.of(file, connection, defaults);
    }

    private boolean isTrial() {
        return Files.exists(trial.resolve("client.properties"))
                && kafka.values().stream().anyMatch(value -> value.contains(trial.toString()));
    }

    /** Kafka would ask a lone broker for three replicas. */
    WorkerSettings fittedToCluster(WorkerSettings settings, Collection<Node> brokers) throws IOException {
        String replicas = settings.asNode() && kafka.containsKey("process.roles")
                ? kafka.getOrDefault("offsets.topic.replication.factor", Integer.toString(USUAL_REPLICAS))
                : Integer.toString(Math.min(USUAL_REPLICAS, brokers.size()));
        for (String key : List.of(WorkerSettings.CONFIG_TOPIC, WorkerSettings.STATUS_TOPIC)) {
            if (settings.asNode() && settings.get(key).startsWith(ClusterAccess.INTERNAL_TOPICS)) {
                around.cluster().ensureTopic(settings.get(key), Map.of("cleanup.policy", "compact"));
            }
        }
        return settings.withDefaults(Map.of(
                "config.storage.replication.factor", replicas,
                "offset.storage.replication.factor", replicas,
                "status.storage.replication.factor", replicas));
    }

    /** Kafka would wait a minute for a cluster that does not answer. */
    static Collection<Node> brokers(WorkerSettings settings) throws ExecutionException, InterruptedException {
        Admin admin = Admin.create(new AbstractConfig(new ConfigDef(), settings.own(), false).originals());
        try {
            return admin.describeCluster(new DescribeClusterOptions().timeoutMs((int) CLUSTER_LIMIT.toMillis()))
                    .nodes()
                    .get();
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    /** {@code bundles} are the settings of all of the node's bundles. */
    NodeFiles nodeFiles(Map<String, Object> bundles) {
        List<Path> files = new ArrayList<>(
                List.of(around.node().dataDirectory(), around.node().configFile(), Path.of("/proc")));
        Map<String, String> process = Map.of(JAAS_FILE, System.getProperty(JAAS_FILE, ""));
        Stream.of(kafka, bundles, connection, process).map(NodeFiles::namedIn).forEach(files::addAll);
        if (WorkerSettings.isStock(file)) {
            files.addAll(workersOwnFiles());
        }
        return new NodeFiles(
                files,
                Stream.of("ca.pem", "client.pem", "client.keytab")
                        .map(trial::resolve)
                        .toList());
    }

    /** With these the config topic can be written. Those that connectors are given anyway are theirs too. */
    private List<Path> workersOwnFiles() {
        Map<String, String> forConnectors = new HashMap<>(file);
        forConnectors.keySet().removeIf(key -> !key.startsWith("producer.") && !key.startsWith("consumer."));
        List<Path> files = new ArrayList<>(NodeFiles.namedIn(file));
        files.removeAll(NodeFiles.namedIn(forConnectors));
        return files;
    }

    /** What the operator should know, as sentences. */
    List<String> warnings(WorkerSettings settings, URI advertised, Collection<Node> brokers) {
        List<String> warnings = new ArrayList<>();
        if (Loopback.is(advertised.getHost())
                && brokers.size() > 1
                && !brokers.stream().allMatch(Preparation::isLoopback)) {
            warnings.add("Workers on other machines cannot reach this one at " + advertised.getAuthority()
                    + ". If the group has any, set corvid.connect.listener on each.");
        }
        boolean certificatesRequired = kafka.entrySet().stream()
                .anyMatch(setting -> setting.getKey().endsWith("ssl.client.auth")
                        && setting.getValue().equalsIgnoreCase("required"));
        if (settings.connectorsLackCredentials(certificatesRequired)) {
            warnings.add("Connectors never get the node's credentials, and have none in common. Put ssl.keystore.* or "
                    + "sasl.jaas.config in the file corvid.connect.config, or in each connector's overrides.");
        }
        List<Path> given = NodeFiles.namedIn(file);
        if (NodeFiles.namedIn(kafka).stream().anyMatch(given::contains)) {
            warnings.add("The worker's file names the broker's own keystore or keytab. Give connectors their own.");
        }
        Stream.of(settings.get("plugin.path").split(",", -1))
                .map(String::strip)
                .filter(location -> !location.isEmpty() && Files.notExists(Path.of(location)))
                .forEach(location -> warnings.add("plugin.path has " + location + ", which does not exist."));
        return warnings;
    }

    /** Kafka gives an IPv6 address with no brackets. */
    private static boolean isLoopback(Node broker) {
        return Loopback.is(broker.host()) || Loopback.is("[" + broker.host() + "]");
    }
}
