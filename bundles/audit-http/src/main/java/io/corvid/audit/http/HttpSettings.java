package io.corvid.audit.http;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The provider's settings. */
@ObjectClassDefinition(
        name = "Audit to a collector",
        description =
                "For the [provider](audit.md#providers) `audit-http`. Both stores reload when their files change.")
public @interface HttpSettings {
    @AttributeDefinition(description = "Where batches of events are posted: `https://`, or `http://` to loopback only.")
    String corvid_audit_http_url() default "";

    @AttributeDefinition(description = "Sent as a bearer token.")
    String corvid_audit_http_token() default "";

    @AttributeDefinition(description = "A file with the node's client certificate and its key.")
    String corvid_audit_http_keystore_location() default "";

    @AttributeDefinition(
            description = "The keystore's format.",
            options = {@Option(value = "PKCS12"), @Option(value = "JKS"), @Option(value = "PEM")})
    String corvid_audit_http_keystore_type() default "PKCS12";

    @AttributeDefinition(description = "The keystore's password.")
    String corvid_audit_http_keystore_password() default "";

    @AttributeDefinition(
            description = "The authorities that the collector's certificate may be from. Default: the JDK's.")
    String corvid_audit_http_truststore_location() default "";

    @AttributeDefinition(
            description = "The truststore's format.",
            options = {@Option(value = "PKCS12"), @Option(value = "JKS"), @Option(value = "PEM")})
    String corvid_audit_http_truststore_type() default "PKCS12";

    @AttributeDefinition(description = "The truststore's password.")
    String corvid_audit_http_truststore_password() default "";

    @AttributeDefinition(description = "How long one request may take.", min = "100")
    long corvid_audit_http_timeout_ms() default 30_000;
}
