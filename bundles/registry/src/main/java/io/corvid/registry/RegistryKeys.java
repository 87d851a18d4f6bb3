package io.corvid.registry;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The registry's keys. */
@ObjectClassDefinition(
        name = "Schema registry",
        description = "See [the schema registry](registry.md).",
        pid = RegistryKeys.PID)
public @interface RegistryKeys {
    String PID = "corvid.registry";
    String USUAL_LISTENER = "http://127.0.0.1:8081";

    @AttributeDefinition(description = "The topic that holds the schemas.")
    String corvid_registry_topic() default "_schemas";

    @AttributeDefinition(
            description = "`http://HOST:PORT` or `https://HOST:PORT`; empty for none, on a broker that only enforces "
                    + "policies. If it is not set and the default is taken, the node warns and runs without it.")
    String corvid_registry_listener() default USUAL_LISTENER;

    @AttributeDefinition(
            description = "Like `corvid.http.authentication`, for this listener. Off loopback it must be set.")
    String corvid_registry_authentication();

    @AttributeDefinition(
            description = "Like `corvid.http.principal`, for this listener.",
            options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
    String corvid_registry_principal();

    @AttributeDefinition(description = "Like `corvid.http.kerberos.keytab`, for this listener.")
    String corvid_registry_kerberos_keytab();

    @AttributeDefinition(description = "Like `corvid.http.kerberos.principal`, for this listener.")
    String corvid_registry_kerberos_principal();

    @AttributeDefinition(description = "Like `corvid.http.ssl.*`, for this listener.")
    String corvid_registry_ssl_();
}
