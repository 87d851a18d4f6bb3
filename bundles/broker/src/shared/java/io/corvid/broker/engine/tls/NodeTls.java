package io.corvid.broker.engine.tls;

import static java.util.stream.Collectors.toSet;

import io.corvid.broker.engine.Release;
import io.corvid.credentials.kafka.KafkaEngines;
import io.corvid.credentials.tls.Naming;
import io.corvid.credentials.tls.Reloader;
import io.corvid.credentials.tls.Stores;
import io.corvid.credentials.tls.TlsOptions;
import io.corvid.credentials.tls.TlsWatch;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;

/**
 * Loads each set of stores once for all its users, of which Kafka makes one for every network thread and every client.
 * So all change together, and one that is made while the files are bad gets the stores that still serve.
 */
public final class NodeTls implements AutoCloseable {

    private static final String CLIENT_AUTH = "ssl.client.auth";

    /** The settings that shape what is loaded. */
    private static final List<String> SHAPING = KafkaConfig.configDef().names().stream()
            .filter(key -> key.startsWith("ssl.") || key.equals("security.providers"))
            .filter(key -> !key.equals(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG))
            .toList();

    private record Key(Map<String, ?> settings, Naming naming) {}

    private final TlsWatch watch;
    private final Map<String, ?> given;
    private final Set<String> nodePrincipals;
    private final Map<Key, Reloader<KafkaEngines>> loaded = new ConcurrentHashMap<>();

    /** Those that listeners are set to. The others were only proposed with {@code kafka-configs.sh}, or are past. */
    private final Set<Key> inUse = ConcurrentHashMap.newKeySet();

    /**
     * {@code given} are the node's settings, of which a security provider may read any. The exception's message is for
     * the user.
     */
    public NodeTls(Map<String, ?> given, TlsOptions options, Set<String> nodePrincipals, Reloader.Observer observer)
            throws IOException {
        this.given = given;
        this.nodePrincipals = nodePrincipals;
        watch = new TlsWatch(options, observer);
    }

    /** Loads the stores of one of the configuration's listeners, unless it has no TLS or a factory of its own. */
    public Optional<Stores> storesOf(KafkaConfig config, ListenerName listener) throws IOException {
        Optional<Key> key = keyOf(config, listener);
        key.ifPresent(inUse::add);
        return key.isEmpty()
                ? Optional.empty()
                : Optional.of(engines(key.get()).current().stores());
    }

    /** The exception's message is for the user. */
    Reloader<KafkaEngines> engines(Map<String, ?> settings, Naming naming) throws IOException {
        return engines(key(settings, naming));
    }

    private synchronized Reloader<KafkaEngines> engines(Key key) throws IOException {
        Reloader<KafkaEngines> engines = loaded.get(key);
        if (engines == null) {
            engines = watch.watchWhile(
                    () -> inUse.contains(key),
                    KafkaEngines.files(key.settings()),
                    previous -> load(key, inUse.contains(key) ? previous : null));
            loaded.put(key, engines);
        } else if (!inUse.contains(key)) {
            Optional<String> refusal = engines.reloadNow();
            if (refusal.isPresent()) {
                throw new IOException(refusal.get());
            }
        }
        return engines;
    }

    private KafkaEngines load(Key key, @Nullable KafkaEngines previous) throws IOException {
        Map<String, Object> settings = new HashMap<>(given);
        settings.putAll(key.settings());
        KafkaEngines next = new KafkaEngines(settings, key.naming(), watch, previous);
        if (previous != null && key.naming() != Naming.DN) {
            List<String> names = principals(next, key.naming());
            if (!Collections.disjoint(principals(previous, key.naming()), nodePrincipals)
                    && Collections.disjoint(names, nodePrincipals)) {
                throw new IOException("with the new certificate this node would be " + String.join(" or ", names)
                        + ", which its peers would not take for a node. List that in super.users on every node first");
            }
        }
        return next;
    }

    private static List<String> principals(KafkaEngines engines, Naming naming) {
        return engines.stores().own().stream()
                .map(certificate -> "User:" + naming.nameOf(certificate))
                .toList();
    }

    private static Optional<Key> keyOf(KafkaConfig config, ListenerName listener) {
        SecurityProtocol protocol = Release.protocol(config, listener);
        if (protocol != SecurityProtocol.SSL && protocol != SecurityProtocol.SASL_SSL) {
            return Optional.empty();
        }
        Map<String, Object> settings = config.valuesWithPrefixOverride(listener.configPrefix());
        return WatchedTls.hasStrangersFactory(settings)
                ? Optional.empty()
                : Optional.of(key(settings, Builders.namingOf(settings, protocol)));
    }

    /** Whether to ask for a client's certificate is decided for each engine. */
    private static Key key(Map<String, ?> settings, Naming naming) {
        Map<String, @Nullable Object> shaping = new HashMap<>();
        SHAPING.forEach(name -> shaping.put(name, settings.get(name)));
        shaping.put(CLIENT_AUTH, "none");
        return new Key(shaping, naming);
    }

    /** Watches the stores of these configurations' listeners from now on, and no others. */
    public void follow(List<KafkaConfig> configs, Function<KafkaConfig, Set<ListenerName>> listeners) {
        Set<Key> current = configs.stream()
                .flatMap(config ->
                        listeners.apply(config).stream().flatMap(listener -> keyOf(config, listener).stream()))
                .collect(toSet());
        inUse.addAll(current);
        inUse.retainAll(current);
    }

    public TlsWatch watch() {
        return watch;
    }

    /** The stores that these listeners have loaded, by their names. */
    public Map<String, Stores> loadedStores(KafkaConfig config, Collection<ListenerName> listeners) {
        Map<String, Stores> stores = new HashMap<>();
        listeners.forEach(listener -> keyOf(config, listener)
                .map(loaded::get)
                .ifPresent(engines ->
                        stores.put(listener.value(), engines.current().stores())));
        return stores;
    }

    /** What needs attention about these listeners' stores, as sentences. */
    public Set<String> warnings(KafkaConfig config, Collection<ListenerName> listeners) {
        Instant now = Instant.now();
        Set<String> warnings = new LinkedHashSet<>(watch.warnings(now));
        for (ListenerName listener : listeners) {
            keyOf(config, listener).map(loaded::get).ifPresent(engines -> {
                engines.trouble().ifPresent(warnings::add);
                warnings.addAll(
                        engines.current().stores().warnings(now, watch.options().expiryWarning()));
            });
        }
        return warnings;
    }

    @Override
    public void close() {
        watch.close();
    }
}
