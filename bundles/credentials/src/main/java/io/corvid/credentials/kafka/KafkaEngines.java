package io.corvid.credentials.kafka;

import static java.util.Objects.requireNonNullElse;

import io.corvid.credentials.tls.Naming;
import io.corvid.credentials.tls.PeerRules;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.credentials.tls.Stores;
import io.corvid.credentials.tls.TlsWatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Makes TLS engines as Kafka does, from one state of its stores, with Corvid's checks of those and of peers. */
public final class KafkaEngines {
    private final DefaultSslEngineFactory kafka = new DefaultSslEngineFactory();
    private final Stores stores;
    private final PeerRules rules;
    private final SSLContext context;
    private final SSLParameters forServers;
    private final SSLParameters forClients;

    /** The settings are as Kafka has parsed them. The exception's message is for the user. */
    public KafkaEngines(Map<String, ?> settings, Naming naming, TlsWatch watch, @Nullable KafkaEngines previous)
            throws IOException {
        StoreSettings named = new StoreSettings("ssl.", settings);
        try {
            kafka.configure(settings);
            forServers = kafka.createServerSslEngine("", 0).getSSLParameters();
            forClients = kafka.createClientSslEngine("", 0, "").getSSLParameters();
        } catch (KafkaException | IllegalArgumentException e) {
            throw new IOException(explain(named, e), e);
        }
        stores = new Stores(named, kafka.keystore(), keyPassword(settings), kafka.truststore())
                .checkValid(Instant.now());
        if (previous != null) {
            stores.checkReplaces(previous.stores);
        }
        rules = PeerRules.of(watch, naming, stores);
        context = stores.context(rules);
    }

    public static List<Path> files(Map<String, ?> settings) {
        return new StoreSettings("ssl.", settings).files();
    }

    /** Empty if there is none. */
    public static char[] keyPassword(Map<String, ?> settings) {
        Object password =
                settings.get(settings.get("ssl.key.password") == null ? "ssl.keystore.password" : "ssl.key.password");
        return password instanceof Password given ? given.value().toCharArray() : new char[0];
    }

    private static String explain(StoreSettings settings, RuntimeException failure) {
        for (String store : List.of("keystore", "truststore")) {
            String file = settings.get(store + ".location");
            if (!file.isEmpty() && String.valueOf(failure.getMessage()).contains(file)) {
                return settings.describe(store)
                        + (Files.isReadable(Path.of(file))
                                ? " does not open (" + fault(failure) + "). Check the file, ssl." + store
                                        + ".type and ssl." + store + ".password"
                                : " is missing, or this user may not read it");
            }
        }
        return fault(failure).replaceAll("\\.$", "") + ". Check the ssl.* settings, ssl.key.password among them";
    }

    /** The key store's own words. Below them lie a cipher's, such as "final block not properly padded". */
    private static String fault(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null || (failure instanceof IOException && failure.getMessage() != null)
                ? requireNonNullElse(failure.getMessage(), failure.toString())
                : fault(cause);
    }

    /** {@code clientAuth} is a value of {@code ssl.client.auth}. */
    public SSLEngine forServer(String client, int port, @Nullable Object clientAuth) {
        SSLEngine engine = engine(client, port, false, forServers);
        String wish = String.valueOf(clientAuth);
        if (wish.equalsIgnoreCase("required")) {
            engine.setNeedClientAuth(true);
        } else {
            engine.setWantClientAuth(wish.equalsIgnoreCase("requested"));
        }
        return engine;
    }

    public SSLEngine forClient(String server, int port, String identification) {
        rules.forgetServersOnNewList(context);
        SSLEngine engine = engine(server, port, true, forClients);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(identification);
        engine.setSSLParameters(parameters);
        return engine;
    }

    private SSLEngine engine(String peer, int port, boolean client, SSLParameters offer) {
        SSLEngine engine = context.createSSLEngine(peer, port);
        engine.setUseClientMode(client);
        engine.setEnabledCipherSuites(offer.getCipherSuites());
        engine.setEnabledProtocols(offer.getProtocols());
        return engine;
    }

    public Stores stores() {
        return stores;
    }

    public PeerRules rules() {
        return rules;
    }

    /** Null if there is none. */
    public KeyStore keystore() {
        return kafka.keystore();
    }

    /** Null if there is none. */
    public KeyStore truststore() {
        return kafka.truststore();
    }
}
