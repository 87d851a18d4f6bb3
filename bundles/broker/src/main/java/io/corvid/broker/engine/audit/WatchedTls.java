package io.corvid.broker.engine.audit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Stands in for a listener's own factory of TLS engines on Kafka's socket server, which tells nobody of a failure. */
public final class WatchedTls implements SslEngineFactory {
    private static final String KEY = "corvid.watched.tls";
    private static final String FACTORY = SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG;

    /**
     * Travels in the settings, since Kafka makes the factory by its class. It hears a client's address and a reason.
     */
    private record Watcher(@Nullable Class<?> factory, BiConsumer<String, String> onFailure) {}

    private @Nullable SslEngineFactory real;
    private @Nullable Watcher watcher;

    /** Returns a listener's settings with this class in place of their own factory. */
    public static Map<String, Object> watched(Map<String, Object> settings, BiConsumer<String, String> onFailure) {
        Map<String, Object> watched = new HashMap<>(settings);
        watched.put(KEY, new Watcher((Class<?>) settings.get(FACTORY), onFailure));
        watched.put(FACTORY, WatchedTls.class);
        return watched;
    }

    public static Map<String, Object> unwatched(Map<String, ?> settings) {
        Map<String, Object> plain = new HashMap<>(settings);
        if (plain.remove(KEY) instanceof Watcher watcher) {
            plain.put(FACTORY, watcher.factory());
        }
        return plain;
    }

    @Override
    public void configure(Map<String, ?> settings) {
        watcher = (Watcher) requireNonNull(settings.get(KEY));
        real = watcher.factory() == null
                ? new DefaultSslEngineFactory()
                : (SslEngineFactory) Utils.newInstance(watcher.factory());
        real.configure(unwatched(settings));
    }

    private SslEngineFactory real() {
        return requireNonNull(real);
    }

    /** Kafka tries a new keystore on an engine with no peer. */
    @Override
    public SSLEngine createServerSslEngine(String client, int port) {
        SSLEngine engine = real().createServerSslEngine(client, port);
        BiConsumer<String, String> onFailure = requireNonNull(watcher).onFailure();
        return client.isEmpty()
                ? engine
                : new WatchedEngine(engine, failure -> onFailure.accept(client, String.valueOf(failure.getMessage())));
    }

    @Override
    public SSLEngine createClientSslEngine(String host, int port, String identification) {
        return real().createClientSslEngine(host, port, identification);
    }

    @Override
    public boolean shouldBeRebuilt(Map<String, Object> next) {
        return real().shouldBeRebuilt(unwatched(next));
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return real().reconfigurableConfigs();
    }

    @Override
    public KeyStore keystore() {
        return real().keystore();
    }

    @Override
    public KeyStore truststore() {
        return real().truststore();
    }

    @Override
    public void close() throws IOException {
        if (real != null) {
            real.close();
        }
    }
}
