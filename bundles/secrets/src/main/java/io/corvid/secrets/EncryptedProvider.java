package io.corvid.secrets;

import io.corvid.api.node.Node;
import io.corvid.api.secret.SecretProvider;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Resolves {@code ${encrypted:…}}. It reads the key file each time, and so follows a rotation. */
@Component(configurationPid = "corvid.secrets", property = SecretProvider.NAME + "=encrypted", immediate = true)
@Designate(ocd = EncryptedProvider.Config.class)
public final class EncryptedProvider implements SecretProvider {
    /** The provider's settings. */
    @ObjectClassDefinition(name = "Encrypted secrets", description = "See [secrets](secrets.md).")
    public @interface Config {
        @AttributeDefinition(
                description = "The file of the master key. Default: `secrets/master.key` in the data directory.")
        String corvid_secrets_master_key_file() default "";
    }

    private final MasterKeyFile keyFile;

    @Activate
    public EncryptedProvider(Config config, @Reference Node node) {
        keyFile = MasterKeyFile.of(config.corvid_secrets_master_key_file(), node.dataDirectory());
    }

    @Override
    public String resolve(String reference) throws IOException {
        return Envelope.open(reference, keyFile.read());
    }
}
