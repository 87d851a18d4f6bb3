package io.corvid.credentials.kafka;

import static java.util.Objects.requireNonNull;

import io.corvid.credentials.tls.Naming;
import io.corvid.credentials.tls.Reloader;
import io.corvid.credentials.tls.TlsOptions;
import io.corvid.credentials.tls.TlsWatch;
import java.io.IOException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** For a client's {@code ssl.engine.factory.class}: its next connections use its stores as they are then. */
public final class ReloadingSslEngineFactory implements SslEngineFactory {
    private static final Logger LOG = LoggerFactory.getLogger(ReloadingSslEngineFactory.class);

    private Map<String, ?> settings = Map.of();
    private @Nullable TlsWatch watch;
    private @Nullable Reloader<KafkaEngines> engines;

    @Override
    public void configure(Map<String, ?> given) {
        settings = new HashMap<>(given);
        try {
            TlsWatch started = new TlsWatch(TlsOptions.of(given), ReloadingSslEngineFactory::log);
            watch = started;
            engines = started.watch(
                    KafkaEngines.files(given), previous -> new KafkaEngines(given, Naming.DN, started, previous));
        } catch (IOException e) {
            close();
            throw new ConfigException(e.getMessage() + ".");
        }
    }

    private static void log(List<Path> files, @Nullable String refusal) {
        if (refusal == null) {
            LOG.info("Reloaded {}", files);
        } else {
            LOG.warn("A replacement was refused, and the old one serves: {}", refusal);
        }
    }

    private KafkaEngines current() {
        return requireNonNull(engines).current();
    }

    @Override
    public SSLEngine createClientSslEngine(String server, int port, String identification) {
        return current().forClient(server, port, identification);
    }

    @Override
    public SSLEngine createServerSslEngine(String client, int port) {
        return current().forServer(client, port, settings.get("ssl.client.auth"));
    }

    @Override
    public boolean shouldBeRebuilt(Map<String, Object> next) {
        return !next.equals(settings);
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return SslConfigs.RECONFIGURABLE_CONFIGS;
    }

    @Override
    public KeyStore keystore() {
        return current().keystore();
    }

    @Override
    public KeyStore truststore() {
        return current().truststore();
    }

    @Override
    public void close() {
        if (watch != null) {
            watch.close();
        }
    }
}
