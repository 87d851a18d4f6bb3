package io.corvid.credentials.tls;

import java.io.IOException;
import java.net.Socket;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** What is asked of a peer's certificate beyond being trusted: not revoked, and a client's from the right issuer. */
public final class PeerRules {

    private final Supplier<Revocations> revocations;
    private final List<X509Certificate> authorities;
    private final @Nullable SoleIssuer issuer;
    private final AtomicReference<Revocations> lastSeen;

    private PeerRules(
            Supplier<Revocations> revocations, List<X509Certificate> authorities, @Nullable SoleIssuer issuer) {
        this.revocations = revocations;
        this.authorities = authorities;
        this.issuer = issuer;
        lastSeen = new AtomicReference<>(revocations.get());
    }

    /** The exception's message is for the user. */
    public static PeerRules of(TlsWatch watch, Naming naming, Stores stores) throws IOException {
        return new PeerRules(
                watch::revocations,
                stores.authorities(),
                naming == Naming.SERIAL ? SoleIssuer.of(watch.options().issuer(), stores.authorities()) : null);
    }

    /** For a finished handshake: one that resumes an earlier session asks no trust manager. */
    public void checkClient(SSLSession session) throws SSLHandshakeException {
        try {
            Certificate[] chain = session.getPeerCertificates();
            checkClient(Arrays.copyOf(chain, chain.length, X509Certificate[].class));
        } catch (SSLPeerUnverifiedException noCertificate) {
            return;
        } catch (CertificateException e) {
            throw new SSLHandshakeException(e.getMessage());
        }
    }

    /** Call it before connecting: a session that is resumed does not show the server's certificate again. */
    public void forgetServersOnNewList(SSLContext context) {
        Revocations current = revocations.get();
        if (!lastSeen.getAndSet(current).equals(current)) {
            SSLSessionContext sessions = context.getClientSessionContext();
            Collections.list(sessions.getIds()).stream()
                    .map(sessions::getSession)
                    .filter(Objects::nonNull)
                    .forEach(SSLSession::invalidate);
        }
    }

    private void checkClient(X509Certificate[] chain) throws CertificateException {
        revocations.get().check(chain, authorities);
        if (issuer != null) {
            issuer.check(chain[0]);
        }
    }

    TrustManager[] addedTo(TrustManager[] managers) {
        return Stream.of(managers)
                .map(manager -> manager instanceof X509ExtendedTrustManager trusted ? new Checking(trusted) : manager)
                .toArray(TrustManager[]::new);
    }

    private final class Checking extends X509ExtendedTrustManager {
        private final X509ExtendedTrustManager trusted;

        Checking(X509ExtendedTrustManager trusted) {
            this.trusted = trusted;
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            trusted.checkClientTrusted(chain, type);
            checkClient(chain);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            trusted.checkClientTrusted(chain, type, socket);
            checkClient(chain);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            trusted.checkClientTrusted(chain, type, engine);
            checkClient(chain);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            trusted.checkServerTrusted(chain, type);
            revocations.get().check(chain, authorities);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            trusted.checkServerTrusted(chain, type, socket);
            revocations.get().check(chain, authorities);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            trusted.checkServerTrusted(chain, type, engine);
            revocations.get().check(chain, authorities);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return trusted.getAcceptedIssuers();
        }
    }
}
