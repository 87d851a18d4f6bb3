package io.corvid.platform.config;

import io.corvid.credentials.tls.TlsOptions;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The settings that all of a node's listeners share, Kafka's included. Each bundle that has a listener gets them. */
@ObjectClassDefinition(
        name = "Certificates",
        description = "They hold for all of a node's listeners. See [logging in with a "
                + "certificate](login-certificates.md).",
        pid = {"corvid.http", "corvid.peer", "corvid.broker", "corvid.registry", "corvid.connect"})
public @interface TlsKeys {
    @AttributeDefinition(
            description = "What of a client's certificate names its principal.",
            options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
    String corvid_principal() default TlsOptions.USUAL_NAMING;

    @AttributeDefinition(description = "The one authority whose serial numbers count, by its distinguished name.")
    String corvid_principal_issuer();

    @AttributeDefinition(description = "A file of revocation lists.")
    String corvid_tls_crl_location();

    @AttributeDefinition(description = "How long changed stores must rest before they are read.")
    long corvid_tls_reload_delay_ms() default TlsOptions.USUAL_RELOAD_DELAY_MS;

    @AttributeDefinition(description = "How long before a certificate's end the status warns.")
    int corvid_tls_expiry_warning_days() default TlsOptions.USUAL_WARNING_DAYS;
}
