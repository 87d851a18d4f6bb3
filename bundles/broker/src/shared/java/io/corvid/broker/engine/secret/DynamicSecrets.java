package io.corvid.broker.engine.secret;

import io.corvid.api.secret.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import kafka.server.DynamicBrokerConfig;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Resolves placeholders in what {@code kafka-configs.sh} sets, so that the metadata log holds no password. Kafka has
 * authorized the caller by then.
 */
public final class DynamicSecrets extends DynamicBrokerConfig {
    private static final Logger LOG = LoggerFactory.getLogger(DynamicSecrets.class);
    private static final Duration RETRY = Duration.ofSeconds(10);
    private static final List<String> PASSWORDS = KafkaConfig.configDef().configKeys().values().stream()
            .filter(key -> key.type == ConfigDef.Type.PASSWORD)
            .map(key -> "." + key.name)
            .toList();

    /** What the metadata says for this node or for the cluster, and what of that is in force. */
    private record Scope(Properties given, Consumer<Properties> apply, Properties applied, List<String> troubles) {}

    private final Secrets secrets;
    private final boolean usesZooKeeper;
    private final Map<String, Scope> scopes = new ConcurrentHashMap<>();
    private volatile Consumer<Properties> onClusterWide = settings -> {};
    private long retriedNanos = System.nanoTime();

    public DynamicSecrets(KafkaConfig config, Secrets secrets) {
        super(config);
        usesZooKeeper = config.processRoles().isEmpty();
        this.secrets = secrets;
    }

    @Override
    public void validate(Properties given, boolean perBroker) {
        for (String key : keysWithPlaceholders(given)) {
            // Kafka encrypts a password for ZooKeeper, and would take the placeholder that it decrypts for the
            // password.
            if (usesZooKeeper) {
                throw new ConfigException(
                        "In ZooKeeper mode only the node's file may have a placeholder, so put " + key + " there.");
            }
            if (!isPassword(key)) {
                throw new ConfigException(
                        key + " is no password, and over the network only a password may have a placeholder.");
            }
        }
        List<String> troubles = new ArrayList<>();
        Properties resolved = resolve(given, new Properties(), troubles);
        if (!troubles.isEmpty()) {
            throw new ConfigException(troubles.get(0));
        }
        try {
            super.validate(resolved, perBroker);
        } catch (KafkaException | IllegalArgumentException e) {
            throw new ConfigException(secrets.redact(String.valueOf(e.getMessage())));
        }
    }

    @Override
    public void reloadUpdatedFilesWithoutConfigChange(Properties given) {
        super.reloadUpdatedFilesWithoutConfigChange(resolve(given, applied("node"), new ArrayList<>()));
    }

    @Override
    public void updateBrokerConfig(int broker, Properties given, boolean logs) {
        update("node", given, resolved -> super.updateBrokerConfig(broker, resolved, logs));
    }

    @Override
    public void updateDefaultConfig(Properties given, boolean logs) {
        onClusterWide.accept(given);
        update("cluster", given, resolved -> super.updateDefaultConfig(resolved, logs));
    }

    /** The listener gets the cluster-wide settings whenever Kafka does. */
    public void tell(Consumer<Properties> listener) {
        onClusterWide = listener;
    }

    private synchronized void update(String name, Properties given, Consumer<Properties> apply) {
        List<String> troubles = new ArrayList<>();
        Properties resolved = resolve(given, applied(name), troubles);
        apply.accept(resolved);
        scopes.put(name, new Scope(given, apply, resolved, troubles));
        troubles.forEach(trouble -> LOG.warn("A listener's dynamic settings are held back: {}", trouble));
    }

    /** Tries again, now and then, what was held back. It is for one thread, and does not hold up the metadata's. */
    public void retry() {
        if (System.nanoTime() - retriedNanos < RETRY.toNanos()) {
            return;
        }
        retriedNanos = System.nanoTime();
        scopes.forEach((name, scope) -> {
            List<String> troubles = new ArrayList<>();
            if (!scope.troubles().isEmpty()) {
                Properties resolved = resolve(scope.given(), scope.applied(), troubles);
                synchronized (this) {
                    if (troubles.isEmpty()
                            && scopes.replace(
                                    name, scope, new Scope(scope.given(), scope.apply(), resolved, troubles))) {
                        scope.apply().accept(resolved);
                    }
                }
            }
        });
    }

    public List<String> warnings() {
        return scopes.values().stream()
                .flatMap(scope -> scope.troubles().stream())
                .map(trouble -> "A listener's dynamic settings are held back: " + trouble)
                .toList();
    }

    private Properties applied(String name) {
        Scope scope = scopes.get(name);
        return scope == null ? new Properties() : scope.applied();
    }

    /**
     * A listener whose secret cannot be had keeps its settings of {@code before}. All others count, retention above
     * all.
     */
    private Properties resolve(Properties given, Properties before, List<String> troubles) {
        Properties resolved = (Properties) given.clone();
        Set<String> heldBack = new HashSet<>();
        for (String key : keysWithPlaceholders(given).stream()
                .filter(DynamicSecrets::isPassword)
                .toList()) {
            try {
                resolved.put(key, secrets.resolveFromNetwork(key, given.getProperty(key)));
            } catch (IOException e) {
                troubles.add(String.valueOf(e.getMessage()));
                heldBack.add(listenerOf(key));
            }
        }
        resolved.keySet().removeIf(key -> heldBack.contains(listenerOf(key.toString())));
        before.stringPropertyNames().stream()
                .filter(key -> heldBack.contains(listenerOf(key)))
                .forEach(key -> resolved.put(key, before.getProperty(key)));
        return resolved;
    }

    /** Kafka's own providers can be named among the dynamic settings too. */
    private List<String> keysWithPlaceholders(Properties given) {
        List<String> kafkas = List.of(given.getProperty("config.providers", "").split(",", -1));
        return given.stringPropertyNames().stream()
                .filter(key -> secrets.hasPlaceholder(key, given.getProperty(key)))
                .filter(key ->
                        kafkas.stream().noneMatch(name -> given.getProperty(key).contains("${" + name + ":")))
                .toList();
    }

    /** The key itself, if it is no listener's. */
    private static String listenerOf(String key) {
        return key.replaceFirst("^(listener\\.name\\.[^.]+\\.).*", "$1");
    }

    private static boolean isPassword(String key) {
        return PASSWORDS.stream().anyMatch(("." + key)::endsWith);
    }

    @Override
    public String loggerName() {
        return DynamicBrokerConfig.class.getName();
    }
}
