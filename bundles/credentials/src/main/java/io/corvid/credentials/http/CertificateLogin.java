package io.corvid.credentials.http;

import static java.util.Objects.requireNonNull;

import io.corvid.credentials.tls.LiveContext;
import io.corvid.credentials.tls.Naming;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.security.auth.login.LoginException;
import org.apache.kafka.common.security.ssl.SslPrincipalMapper;
import org.jspecify.annotations.Nullable;

/** Names a caller after their certificate, as Kafka's listeners do. */
final class CertificateLogin implements Method {
    private final LiveContext context;
    private final Naming naming;
    private final SslPrincipalMapper mapper;

    /** {@code rules} is a value of {@code ssl.principal.mapping.rules}, or empty. */
    CertificateLogin(LiveContext context, Naming naming, String rules) {
        this.context = context;
        this.naming = naming;
        mapper = SslPrincipalMapper.fromRules(rules.isEmpty() ? "DEFAULT" : rules);
    }

    /** The certificate is checked again, since it may have been revoked while the connection or its session lasted. */
    @Override
    public Optional<Caller> identify(String authorization, @Nullable SSLSession tls) throws LoginException {
        try {
            SSLSession session = requireNonNull(tls);
            String name = naming.nameOf((X509Certificate) session.getPeerCertificates()[0]);
            context.current().rules().checkClient(session);
            return Optional.of(new Caller(naming == Naming.DN ? mapper.getName(name) : name));
        } catch (SSLPeerUnverifiedException noCertificate) {
            return Optional.empty();
        } catch (IOException e) {
            throw new LoginException(e.getMessage());
        }
    }

    @Override
    public Optional<String> challenge() {
        return Optional.empty();
    }
}
