package io.corvid.broker.engine;

import io.corvid.broker.engine.tls.WatchedTls;
import io.corvid.broker.net.NativeTls;
import io.corvid.credentials.kafka.KafkaEngines;
import io.corvid.credentials.tls.Stores;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.X509ExtendedTrustManager;
import org.apache.kafka.common.config.SslConfigs;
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
    private Map<String, ?> settings = Map.of();
    private List<Object> source = List.of();
    private @Nullable SslContext boringSsl;

    ListenerTls(ListenerName name, boolean interBroker, boolean nativeCode) {
        this.name = name;
        this.nativeCode = nativeCode;
        stores = new SslFactory(ConnectionMode.SERVER, null, interBroker);
    }

    synchronized SslHandler newHandler(ByteBufAllocator memory, InetSocketAddress client) {
        renew();
        if (boringSsl != null) {
            return boringSsl.newHandler(memory);
        }
        return new SslHandler(stores.createSslEngine(client.getAddress().getHostAddress(), client.getPort()));
    }

    synchronized String provider() {
        return boringSsl == null ? "JDK TLS" : "BoringSSL";
    }

    @Override
    public synchronized void configure(Map<String, ?> given) {
        settings = given;
        stores.configure(given);
        renew();
    }

    @Override
    public void validateReconfiguration(Map<String, ?> next) {
        stores.validateReconfiguration(next);
    }

    /** Connections that exist keep the certificate that they began with. */
    @Override
    public synchronized void reconfigure(Map<String, ?> next) {
        settings = next;
        stores.reconfigure(next);
        renew();
    }

    /** A new revocation list needs a new context too, so that no earlier session is resumed. */
    private void renew() {
        WatchedTls factory = (WatchedTls) stores.sslEngineFactory();
        KafkaEngines engines = factory.engines();
        List<Object> current = List.of(engines, factory.revocations());
        if (current.equals(source)) {
            return;
        }
        source = current;
        ReferenceCountUtil.release(boringSsl);
        boringSsl = null;
        try {
            boringSsl = nativeCode ? nativeContext(engines) : null;
        } catch (GeneralSecurityException | SSLException | RuntimeException e) {
            LOG.warn("BoringSSL cannot serve listener {}, so the JDK's TLS does: {}", name.value(), e.toString());
        }
    }

    private @Nullable SslContext nativeContext(KafkaEngines engines) throws GeneralSecurityException, SSLException {
        SSLEngine model = stores.createSslEngine("", 0);
        boolean suitesChosen =
                settings.get(SslConfigs.SSL_CIPHER_SUITES_CONFIG) instanceof List<?> chosen && !chosen.isEmpty();
        Optional<List<String>> suites = NativeTls.suites(model, suitesChosen);
        KeyStore keystore = engines.keystore();
        char[] password = KafkaEngines.keyPassword(settings);
        if (suites.isEmpty() || keystore == null || !isPlainJdk(settings) || !NativeTls.canUse(keystore, password)) {
            return null;
        }
        Stores loaded = engines.stores();
        // Only one of this kind takes the rules for peers, which the JDK's engine checks again by itself.
        return loaded.trustManagers(engines.rules())[0] instanceof X509ExtendedTrustManager trust
                ? NativeTls.context(model, suites.get(), loaded.keyManagers(), trust)
                : null;
    }

    /** Whoever has chosen a provider or a source of randomness, as for FIPS, must get it. */
    private static boolean isPlainJdk(Map<String, ?> settings) throws GeneralSecurityException {
        return settings.get(SslConfigs.SSL_PROVIDER_CONFIG) == null
                && settings.get(SslConfigs.SSL_SECURE_RANDOM_IMPLEMENTATION_CONFIG) == null
                && SSLContext.getInstance("TLS").getProvider().getName().equals("SunJSSE");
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
