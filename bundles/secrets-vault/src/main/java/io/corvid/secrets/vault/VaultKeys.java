package io.corvid.secrets.vault;

import io.corvid.secrets.vault.client.VaultSettings;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** The feature's settings. */
@ObjectClassDefinition(name = "Vault", description = "See [Vault](vault.md).")
public @interface VaultKeys {
    @AttributeDefinition(
            description = "`https://HOST:PORT`. Plain HTTP is for loopback only, and no redirect is followed.")
    String corvid_vault_address();

    @AttributeDefinition(description = "Sent with every request.")
    String corvid_vault_namespace();

    @AttributeDefinition(description = "How long one request may take.", min = "1000")
    long corvid_vault_timeout_ms() default VaultSettings.USUAL_TIMEOUT_MS;

    @AttributeDefinition(
            description = "KV engines and their versions, such as `secret:2,teams/kafka:1`. For any other mount Vault "
                    + "is asked its version.")
    String corvid_vault_kv_mounts();

    @AttributeDefinition(description = "Where the way to log in is mounted. Default: `approle` or `cert`.")
    String corvid_vault_auth_mount();

    @AttributeDefinition(description = "A token to use in place of a login.")
    String corvid_vault_token();

    @AttributeDefinition(
            description = "A file with such a token, such as an agent's sink. It is read again when its token ends.")
    String corvid_vault_token_file();

    @AttributeDefinition(description = "Logs in with AppRole, as this role.")
    String corvid_vault_role_id();

    @AttributeDefinition(description = "That role's secret.")
    String corvid_vault_secret_id();

    @AttributeDefinition(description = "The role for a login by certificate. Default: any that matches.")
    String corvid_vault_cert_role();

    @AttributeDefinition(
            description = "A client certificate and its key. With no token and no role's id it is the login.")
    String corvid_vault_keystore_location();

    @AttributeDefinition(
            description = "The keystore's format. PKCS12 and JKS are recognised without it.",
            options = {@Option(value = "PKCS12"), @Option(value = "JKS"), @Option(value = "PEM")})
    String corvid_vault_keystore_type();

    @AttributeDefinition(description = "The keystore's password.")
    String corvid_vault_keystore_password();

    @AttributeDefinition(description = "The password of the key in it. Default: the keystore's.")
    String corvid_vault_key_password();

    @AttributeDefinition(description = "The authorities to trust. Default: the JDK's.")
    String corvid_vault_truststore_location();

    @AttributeDefinition(
            description = "The truststore's format. PKCS12 and JKS are recognised without it.",
            options = {@Option(value = "PKCS12"), @Option(value = "JKS"), @Option(value = "PEM")})
    String corvid_vault_truststore_type();

    @AttributeDefinition(description = "The truststore's password.")
    String corvid_vault_truststore_password();

    @AttributeDefinition(description = "Where the PKI engine is mounted.")
    String corvid_vault_pki_mount() default VaultSettings.USUAL_PKI_MOUNT;

    @AttributeDefinition(
            description = "Has [the node's certificate](vault.md#the-nodes-certificate) issued under this role.")
    String corvid_vault_pki_role();

    @AttributeDefinition(description = "That certificate's name. It must be set with the role.")
    String corvid_vault_pki_common_name();

    @AttributeDefinition(description = "Its further host names, with commas.")
    String corvid_vault_pki_alt_names();

    @AttributeDefinition(description = "Its IP addresses, with commas.")
    String corvid_vault_pki_ip_sans();

    @AttributeDefinition(description = "How long it is valid, such as `72h`. Default: the role's.")
    String corvid_vault_pki_ttl();
}
