package io.corvid.secrets.vault;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The feature's settings. docs/secrets.md describes them. */
@ObjectClassDefinition(name = "Vault")
public @interface VaultKeys {
    String corvid_vault_address();

    String corvid_vault_namespace();

    @AttributeDefinition(min = "1000")
    long corvid_vault_timeout_ms();

    String corvid_vault_kv_mounts();

    String corvid_vault_auth_mount();

    String corvid_vault_token();

    String corvid_vault_token_file();

    String corvid_vault_role_id();

    String corvid_vault_secret_id();

    String corvid_vault_cert_role();

    String corvid_vault_keystore_location();

    @AttributeDefinition(options = {@Option(value = "PKCS12"), @Option(value = "JKS"), @Option(value = "PEM")})
    String corvid_vault_keystore_type();

    String corvid_vault_keystore_password();

    String corvid_vault_key_password();

    String corvid_vault_truststore_location();

    @AttributeDefinition(options = {@Option(value = "PKCS12"), @Option(value = "JKS"), @Option(value = "PEM")})
    String corvid_vault_truststore_type();

    String corvid_vault_truststore_password();

    String corvid_vault_pki_mount();

    String corvid_vault_pki_role();

    String corvid_vault_pki_common_name();

    String corvid_vault_pki_alt_names();

    String corvid_vault_pki_ip_sans();

    String corvid_vault_pki_ttl();
}
