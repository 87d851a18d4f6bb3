package io.corvid.broker.engine;

import io.corvid.broker.net.NativeTls;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.network.ConnectionMode;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.network.ListenerReconfigurable;
import org.apache.kafka.common.security.ssl.SslFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A listener's TLS. Kafka loads and validates the stores, also when they change; BoringSSL uses them where it can. */
final class ListenerTls implements ListenerReconfigurable, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ListenerTls.class);

    private final ListenerName name;
    private final boolean nativeCode;
    private final SslFactory stores;
    private @Nullable SslContext boringSsl;

    ListenerTls(ListenerName name, boolean interBroker, boolean nativeCode) {
        this.name = name;
        this.nativeCode = nativeCode;
        stores = new SslFactory(ConnectionMode.SERVER, null, interBroker);
    }

    synchronized SslHandler newHandler(ByteBufAllocator memory, InetSocketAddress client) {
        if (boringSsl != null) {
            return boringSsl.newHandler(memory);
        }
        return new SslHandler(stores.createSslEngine(client.getAddress().getHostAddress(), client.getPort()));
    }

    synchronized String provider() {
        return boringSsl == null ? "JDK TLS" : "BoringSSL";
    }

    @Override
    public synchronized void configure(Map<String, ?> settings) {
        stores.configure(settings);
        renew(settings);
    }

    @Override
    public void validateReconfiguration(Map<String, ?> settings) {
        stores.validateReconfiguration(settings);
    }

    /** Connections that exist keep the certificate that they began with. */
    @Override
    public synchronized void reconfigure(Map<String, ?> settings) {
        stores.reconfigure(settings);
        renew(settings);
    }

    private void renew(Map<String, ?> settings) {
        ReferenceCountUtil.release(boringSsl);
        boringSsl = null;
        try {
            boringSsl = nativeCode ? nativeContext(settings) : null;
        } catch (GeneralSecurityException | SSLException | RuntimeException e) {
            LOG.warn("BoringSSL cannot serve listener {}, so the JDK's TLS does: {}", name.value(), e.toString());
        }
    }

    private @Nullable SslContext nativeContext(Map<String, ?> settings) throws GeneralSecurityException, SSLException {
        SSLEngine model = stores.createSslEngine("localhost", 0);
        boolean suitesChosen =
                settings.get(SslConfigs.SSL_CIPHER_SUITES_CONFIG) instanceof List<?> chosen && !chosen.isEmpty();
        Optional<List<String>> suites = NativeTls.suites(model, suitesChosen);
        KeyStore keystore = stores.sslEngineFactory().keystore();
        char[] password = keyPassword(settings);
        if (suites.isEmpty() || keystore == null || !isPlainJdk(settings) || !NativeTls.canUse(keystore, password)) {
            return null;
        }
        KeyManagerFactory keys =
                KeyManagerFactory.getInstance((String) settings.get(SslConfigs.SSL_KEYMANAGER_ALGORITHM_CONFIG));
        keys.init(keystore, password);
        TrustManagerFactory trust =
                TrustManagerFactory.getInstance((String) settings.get(SslConfigs.SSL_TRUSTMANAGER_ALGORITHM_CONFIG));
        trust.init(stores.sslEngineFactory().truststore());
        return NativeTls.context(model, suites.get(), keys, trust);
    }

    /** Whoever has chosen a provider or a source of randomness, as for FIPS, must get it. */
    private static boolean isPlainJdk(Map<String, ?> settings) throws GeneralSecurityException {
        return settings.get(SslConfigs.SSL_PROVIDER_CONFIG) == null
                && settings.get(SslConfigs.SSL_SECURE_RANDOM_IMPLEMENTATION_CONFIG) == null
                && SSLContext.getInstance("TLS").getProvider().getName().equals("SunJSSE");
    }

    private static char @Nullable [] keyPassword(Map<String, ?> settings) {
        return Stream.of(SslConfigs.SSL_KEY_PASSWORD_CONFIG, SslConfigs.SSL_KEYSTORE_PASSWORD_CONFIG)
                .map(key -> (Password) settings.get(key))
                .filter(Objects::nonNull)
                .map(password -> password.value().toCharArray())
                .findFirst()
                .orElse(null);
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return SslConfigs.RECONFIGURABLE_CONFIGS;
    }

    @Override
    public ListenerName listenerName() {
        return name;
    }

    @Override
    public synchronized void close() {
        ReferenceCountUtil.release(boringSsl);
        boringSsl = null;
        stores.close();
    }
}
