package io.corvid.connect;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** Connect's keys. docs/connect.md describes them. */
@ObjectClassDefinition(name = "Kafka Connect", pid = ConnectKeys.PID)
public @interface ConnectKeys {
    String PID = "corvid.connect";

    @AttributeDefinition(description = "A stock worker's properties file.")
    String corvid_connect_config() default "";

    @AttributeDefinition(description = "How often connectors' secrets are read again.", min = "100")
    long corvid_connect_refresh_ms() default 60_000;

    String corvid_connect_listener();

    String corvid_connect_authentication();

    @AttributeDefinition(options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
    String corvid_connect_principal();

    String corvid_connect_kerberos_keytab();

    String corvid_connect_kerberos_principal();

    String corvid_connect_ssl_();
}
