package io.corvid.registry;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The registry's keys. docs/registry.md describes them. */
@ObjectClassDefinition(name = "Schema registry", pid = RegistryKeys.PID)
public @interface RegistryKeys {
    String PID = "corvid.registry";

    String corvid_registry_topic() default "_schemas";

    String corvid_registry_listener();

    String corvid_registry_authentication();

    @AttributeDefinition(options = {@Option(value = "dn"), @Option(value = "serial"), @Option(value = "fingerprint")})
    String corvid_registry_principal();

    String corvid_registry_kerberos_keytab();

    String corvid_registry_kerberos_principal();

    String corvid_registry_ssl_();
}
