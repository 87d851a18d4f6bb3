package io.corvid.connect;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** Connect's keys. */
@ObjectClassDefinition(name = "Kafka Connect", description = "See [Connect](connect.md).", pid = ConnectKeys.PID)
public @interface ConnectKeys {
    String PID = "corvid.connect";
    String USUAL_LISTENER = "http://127.0.0.1:8083";

    @AttributeDefinition(
            description = "A worker's properties file, with Kafka's keys. It may hold placeholders, and is read again "
                    + "by `corvid bundle restart connect`.")
    String corvid_connect_config() default "";

    @AttributeDefinition(description = "How often connectors' secrets are read again.", min = "100")
    long corvid_connect_refresh_ms() default 60_000;

    @AttributeDefinition(
            description = "`http://HOST:PORT` or `https://HOST:PORT`. If it is not set, the worker's `listeners` comes "
                    + "before the default.")
    String corvid_connect_listener() default USUAL_LISTENER;

    @AttributeDefinition(
            description = "Like `corvid.http.authentication`, for this listener. Off loopback it must be set.")
    String corvid_connect_authentication();

    @AttributeDefinition(
            description = "Like `corvid.http.principal`, for this listener.",
            options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
    String corvid_connect_principal();

    @AttributeDefinition(description = "Like `corvid.http.kerberos.keytab`, for this listener.")
    String corvid_connect_kerberos_keytab();

    @AttributeDefinition(description = "Like `corvid.http.kerberos.principal`, for this listener.")
    String corvid_connect_kerberos_principal();

    @AttributeDefinition(description = "Like `corvid.http.ssl.*`, for this listener.")
    String corvid_connect_ssl_();
}
