package io.corvid.broker.auth;

import io.corvid.credentials.Keytabs;
import io.corvid.credentials.tls.Naming;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.KafkaPrincipalBuilder;
import org.apache.kafka.common.security.auth.KafkaPrincipalSerde;
import org.apache.kafka.common.security.auth.SaslAuthenticationContext;
import org.apache.kafka.common.security.auth.SslAuthenticationContext;
import org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder;
import org.apache.kafka.common.security.kerberos.KerberosShortNamer;

/** Names a client of an SSL listener after its certificate. All else is as with Kafka's own builder. */
abstract class CertificateNamer implements KafkaPrincipalBuilder, KafkaPrincipalSerde, Configurable {
    private static final DefaultKafkaPrincipalBuilder KAFKAS = new DefaultKafkaPrincipalBuilder(null, null);

    private final Naming naming;
    private List<String> kerberosRules = List.of("DEFAULT");

    CertificateNamer(Naming naming) {
        this.naming = naming;
    }

    @Override
    public final void configure(Map<String, ?> settings) {
        if (settings.get("sasl.kerberos.principal.to.local.rules") instanceof List<?> rules) {
            kerberosRules = rules.stream().map(String::valueOf).toList();
        }
    }

    @Override
    public final KafkaPrincipal build(AuthenticationContext context) {
        if (context instanceof SslAuthenticationContext tls) {
            try {
                return new KafkaPrincipal(KafkaPrincipal.USER_TYPE, naming.nameOf((X509Certificate)
                        tls.session().getPeerCertificates()[0]));
            } catch (SSLPeerUnverifiedException noCertificate) {
                return KafkaPrincipal.ANONYMOUS;
            }
        }
        if (context instanceof SaslAuthenticationContext sasl
                && sasl.server().getMechanismName().equals("GSSAPI")) {
            return new DefaultKafkaPrincipalBuilder(
                            KerberosShortNamer.fromUnparsedRules(Keytabs.defaultRealm(), kerberosRules), null)
                    .build(context);
        }
        return KAFKAS.build(context);
    }

    @Override
    public final byte[] serialize(KafkaPrincipal principal) {
        return KAFKAS.serialize(principal);
    }

    @Override
    public final KafkaPrincipal deserialize(byte[] bytes) {
        return KAFKAS.deserialize(bytes);
    }
}
