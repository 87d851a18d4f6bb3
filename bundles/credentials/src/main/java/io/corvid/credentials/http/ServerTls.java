package io.corvid.credentials.http;

import io.corvid.credentials.tls.LiveContext;
import io.corvid.credentials.tls.Naming;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.credentials.tls.TlsWatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/** Makes a listener's TLS engines, on stores that reload. */
public final class ServerTls {
    private static final List<String> PROTOCOLS = List.of("TLSv1.2", "TLSv1.3");

    /** Whether clients are asked for a certificate. */
    public enum ClientAuth {
        NONE,
        OPTIONAL,
        REQUIRED
    }

    private final LiveContext context;
    private final ClientAuth clientAuth;
    private final List<String> protocols;
    private final List<String> suites;

    /** The exception's message is for the user. */
    ServerTls(StoreSettings settings, ClientAuth clientAuth, TlsWatch watch) throws IOException {
        this.clientAuth = clientAuth;
        for (String store : clientAuth == ClientAuth.NONE ? List.of("keystore") : List.of("keystore", "truststore")) {
            if (settings.get(store + ".location").isEmpty()) {
                throw new IOException("it needs a " + store + ". Set " + settings.prefix() + store
                        + ".location, or ssl." + store + ".location");
            }
        }
        context = new LiveContext(
                settings,
                clientAuth == ClientAuth.NONE ? Naming.DN : watch.options().naming(),
                watch);
        SSLContext jdk = context.current().context();
        protocols = chosen(settings, "enabled.protocols", PROTOCOLS, "Use TLSv1.2, TLSv1.3 or both");
        suites = chosen(
                settings,
                "cipher.suites",
                List.of(jdk.getDefaultSSLParameters().getCipherSuites()),
                "Use the standard names of suites that this Java enables");
    }

    private static List<String> chosen(StoreSettings settings, String name, List<String> offered, String remedy)
            throws IOException {
        List<String> chosen = new ArrayList<>();
        for (String wanted : settings.get(name).split("[\\s,]+", -1)) {
            if (!wanted.isEmpty()) {
                chosen.add(offered.stream()
                        .filter(wanted::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(
                                () -> new IOException(settings.prefix() + name + " has " + wanted + ". " + remedy)));
            }
        }
        return chosen.isEmpty() ? offered : chosen;
    }

    public SSLEngine newEngine() {
        SSLEngine engine = context.current().context().createSSLEngine();
        engine.setUseClientMode(false);
        engine.setEnabledProtocols(protocols.toArray(String[]::new));
        engine.setEnabledCipherSuites(suites.toArray(String[]::new));
        if (clientAuth == ClientAuth.REQUIRED) {
            engine.setNeedClientAuth(true);
        } else {
            engine.setWantClientAuth(clientAuth == ClientAuth.OPTIONAL);
        }
        return engine;
    }

    LiveContext context() {
        return context;
    }
}
