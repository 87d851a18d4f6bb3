package io.corvid.broker.engine.tls;

import static java.util.Objects.requireNonNull;

import io.corvid.credentials.kafka.KafkaEngines;
import io.corvid.credentials.tls.Naming;
import io.corvid.credentials.tls.PeerRules;
import io.corvid.credentials.tls.Reloader;
import io.corvid.credentials.tls.Revocations;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.credentials.tls.Stores;
import java.io.IOException;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a listener's factory of TLS engines. Kafka's own reads its files once, knows no revocation, and tells
 * nobody of a failed handshake. A stranger's factory keeps its stores to itself, and gets only the other two.
 */
public final class WatchedTls implements SslEngineFactory {
    private static final String KEY = "corvid.watched.tls";
    private static final String FACTORY = SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG;

    /**
     * Travels in the settings, since Kafka makes the factory by its class. It hears a client's address and a reason.
     */
    private record Watcher(NodeTls node, Map<String, ?> listener, Naming naming, BiConsumer<String, String> onFailure) {
        @Override
        public String toString() {
            return "Watcher";
        }
    }

    private Map<String, ?> settings = Map.of();
    private @Nullable Watcher watcher;
    private @Nullable Reloader<KafkaEngines> own;
    private @Nullable SslEngineFactory strangers;
    private @Nullable PeerRules strangersRules;

    /** Returns a listener's settings with this class in place of their own factory. */
    public static Map<String, Object> watched(
            Map<String, Object> settings,
            NodeTls node,
            @Nullable SecurityProtocol protocol,
            BiConsumer<String, String> onFailure) {
        Map<String, Object> watched = new HashMap<>(settings);
        watched.put(KEY, new Watcher(node, settings, Builders.namingOf(settings, protocol), onFailure));
        watched.put(FACTORY, WatchedTls.class);
        return watched;
    }

    /** For a socket server that reports failures by itself. */
    public static Map<String, Object> silenced(Map<String, Object> settings) {
        Map<String, Object> silent = new HashMap<>(settings);
        Watcher watcher = (Watcher) requireNonNull(settings.get(KEY));
        silent.put(KEY, new Watcher(watcher.node(), watcher.listener(), watcher.naming(), (client, reason) -> {}));
        return silent;
    }

    /** Lets a client that has a listener's {@code ssl.*} settings share its stores. */
    public static void share(Map<String, ?> listener, Map<String, Object> client) {
        client.put(KEY, requireNonNull(listener.get(KEY)));
    }

    /** Settings that {@link #share} has made, for a client that cannot load this class. It gets {@code ownFactory}. */
    public static Map<String, Object> unshared(Map<String, Object> client, String ownFactory) {
        Map<String, Object> plain = new HashMap<>(client);
        Watcher watcher = (Watcher) plain.remove(KEY);
        if (watcher != null) {
            plain.put(
                    FACTORY,
                    hasStrangersFactory(client)
                            ? requireNonNull(watcher.listener().get(FACTORY))
                            : ownFactory);
        }
        return plain;
    }

    public static boolean hasStrangersFactory(Map<String, ?> settings) {
        Object factory = (settings.get(KEY) instanceof Watcher watcher ? watcher.listener() : settings).get(FACTORY);
        return factory != null && !factory.equals(DefaultSslEngineFactory.class);
    }

    @Override
    public void configure(Map<String, ?> given) {
        settings = new HashMap<>(given);
        Watcher told = (Watcher) requireNonNull(given.get(KEY));
        watcher = told;
        try {
            if (hasStrangersFactory(given)) {
                strangers = (SslEngineFactory)
                        Utils.newInstance((Class<?>) told.listener().get(FACTORY));
                strangers.configure(unwatched(given));
                Stores trusted =
                        new Stores(new StoreSettings("ssl.", given), null, new char[0], strangers.truststore());
                strangersRules = PeerRules.of(told.node().watch(), told.naming(), trusted);
            } else {
                Map<String, @Nullable Object> stores = new HashMap<>(told.listener());
                SslConfigs.RECONFIGURABLE_CONFIGS.forEach(key -> stores.put(key, given.get(key)));
                own = told.node().engines(stores, told.naming());
            }
        } catch (IOException e) {
            throw new ConfigException(String.valueOf(e.getMessage()));
        }
    }

    private Map<String, Object> unwatched(Map<String, ?> given) {
        Map<String, Object> plain = new HashMap<>(given);
        plain.remove(KEY);
        plain.put(FACTORY, requireNonNull(watcher).listener().get(FACTORY));
        return plain;
    }

    /** Not for a stranger's factory. It is another object after each reload. */
    public KafkaEngines engines() {
        return requireNonNull(own).current();
    }

    /** It is another object after each reload. */
    public Revocations revocations() {
        return requireNonNull(watcher).node().watch().revocations();
    }

    /** Kafka tries a new keystore on an engine with no peer. */
    @Override
    public SSLEngine createServerSslEngine(String client, int port) {
        SSLEngine engine = strangers == null
                ? engines().forServer(client, port, settings.get("ssl.client.auth"))
                : strangers.createServerSslEngine(client, port);
        BiConsumer<String, String> onFailure = requireNonNull(watcher).onFailure();
        return client.isEmpty()
                ? engine
                : new WatchedEngine(
                        engine,
                        strangersRules == null ? engines().rules() : strangersRules,
                        failure -> onFailure.accept(client, String.valueOf(failure.getMessage())));
    }

    @Override
    public SSLEngine createClientSslEngine(String host, int port, String identification) {
        return strangers == null
                ? engines().forClient(host, port, identification)
                : strangers.createClientSslEngine(host, port, identification);
    }

    /** With the same settings, this is how {@code kafka-configs.sh} asks for the files to be read again. */
    @Override
    public boolean shouldBeRebuilt(Map<String, Object> next) {
        if (strangers != null) {
            return strangers.shouldBeRebuilt(unwatched(next));
        }
        if (SslConfigs.RECONFIGURABLE_CONFIGS.stream()
                .anyMatch(key -> !Objects.equals(next.get(key), settings.get(key)))) {
            return true;
        }
        requireNonNull(own).reloadNow().ifPresent(refusal -> {
            throw new ConfigException(refusal);
        });
        return false;
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return strangers == null ? SslConfigs.RECONFIGURABLE_CONFIGS : strangers.reconfigurableConfigs();
    }

    @Override
    public KeyStore keystore() {
        return strangers == null ? engines().keystore() : strangers.keystore();
    }

    @Override
    public KeyStore truststore() {
        return strangers == null ? engines().truststore() : strangers.truststore();
    }

    @Override
    public void close() throws IOException {
        if (strangers != null) {
            strangers.close();
        }
    }
}
