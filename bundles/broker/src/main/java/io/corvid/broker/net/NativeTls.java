package io.corvid.broker.net;

import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.OpenSslCachingX509KeyManagerFactory;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * Offers through BoringSSL what a JDK engine would. It declines whenever BoringSSL cannot keep to the settings, so a
 * restriction is never lost for speed.
 */
public final class NativeTls {
    private static final String TLS_12 = "TLSv1.2";
    private static final String TLS_13 = "TLSv1.3";

    /** BoringSSL always offers all of these. */
    private static final Set<String> TLS_13_SUITES =
            Set.of("TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256");

    private static final List<String> JDK_ONLY_RESTRICTIONS =
            List.of("jdk.tls.namedGroups", "jdk.tls.server.SignatureSchemes", "jdk.tls.server.cipherSuites");

    private NativeTls() {}

    /** The first call loads the library. */
    public static boolean isAvailable() {
        return OpenSsl.isAvailable();
    }

    /**
     * The cipher suites to give BoringSSL, or nothing if it cannot stand in for the engine.
     *
     * @param suitesChosen whether the user listed the suites, so that every one must be offered
     */
    public static Optional<List<String>> suites(SSLEngine model, boolean suitesChosen) {
        if (!isAvailable() || JDK_ONLY_RESTRICTIONS.stream().anyMatch(System.getProperties()::containsKey)) {
            return Optional.empty();
        }
        List<String> protocols = List.of(model.getEnabledProtocols());
        List<String> wanted = List.of(model.getEnabledCipherSuites());
        List<String> offered = wanted.stream()
                .filter(suite -> !suite.endsWith("_SCSV") && OpenSsl.isCipherSuiteAvailable(suite))
                .toList();
        boolean faithful = Set.of(TLS_12, TLS_13).containsAll(protocols)
                && (!protocols.contains(TLS_13) || offered.containsAll(TLS_13_SUITES))
                && !TLS_13_SUITES.containsAll(offered)
                && (!suitesChosen || offered.equals(wanted));
        return faithful ? Optional.of(offered) : Optional.empty();
    }

    /** Whether BoringSSL can sign with every key. One in a hardware module, for example, cannot be handed to it. */
    public static boolean canUse(KeyStore keys, char @Nullable [] password) throws GeneralSecurityException {
        for (String alias : Collections.list(keys.aliases())) {
            Key key = keys.isKeyEntry(alias) ? keys.getKey(alias, password) : null;
            if (key != null && (key.getEncoded() == null || !Set.of("RSA", "EC").contains(key.getAlgorithm()))) {
                return false;
            }
        }
        return true;
    }

    /** The caller releases the context; its connections keep it alive for as long as they need it. */
    public static SslContext context(SSLEngine model, List<String> suites, KeyManagerFactory keys, TrustManager trust)
            throws SSLException {
        ClientAuth optional = model.getWantClientAuth() ? ClientAuth.OPTIONAL : ClientAuth.NONE;
        return SslContextBuilder.forServer(new OpenSslCachingX509KeyManagerFactory(keys))
                .sslProvider(SslProvider.OPENSSL_REFCNT)
                .trustManager(trust)
                .protocols(model.getEnabledProtocols())
                .ciphers(suites)
                .clientAuth(model.getNeedClientAuth() ? ClientAuth.REQUIRE : optional)
                .build();
    }
}
