package io.corvid.secrets.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.credentials.PrivateFiles;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.secrets.vault.client.VaultClient;
import io.corvid.secrets.vault.client.VaultSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The node's own certificate from the PKI engine. It is kept in files, which the listeners reload. */
final class IssuedCertificate {
    private static final Logger LOG = LoggerFactory.getLogger(IssuedCertificate.class);
    private static final String HEADER = "corvid-vault-certificate 1 ";

    private final VaultClient vault;
    private final VaultSettings settings;
    private final Clock clock;
    private final Map<String, String> request = new TreeMap<>();
    private final Path keystore;
    private final Path truststore;
    private @Nullable X509Certificate certificate;

    IssuedCertificate(VaultClient vault, VaultSettings settings, Path directory, Clock clock) throws IOException {
        this.vault = vault;
        this.settings = settings;
        this.clock = clock;
        for (String name : List.of("common.name", "alt.names", "ip.sans", "ttl")) {
            if (!settings.get("pki." + name).isEmpty()) {
                request.put(name.replace('.', '_'), settings.get("pki." + name));
            }
        }
        if (!request.containsKey("common_name")) {
            throw new IOException(settings.prefix()
                    + "pki.common.name is not set. Set it to the name that the node's certificate is to have");
        }
        keystore = directory.resolve("keystore.pem");
        truststore = directory.resolve("truststore.pem");
        certificate = stored();
    }

    /** The file's first line, by which a certificate for other settings is known. */
    private String header() {
        return HEADER + (mount() + "/" + settings.get("pki.role") + " " + request).replaceAll("[^ -~]", "?") + "\n";
    }

    private String mount() {
        return settings.get("pki.mount", VaultSettings.USUAL_PKI_MOUNT);
    }

    private @Nullable X509Certificate stored() {
        try {
            return Files.exists(truststore) && Files.readString(keystore).startsWith(header())
                    ? new StoreSettings("", Map.of("keystore.type", "PEM", "keystore.location", keystore))
                            .load()
                            .own()
                            .get(0)
                    : null;
        } catch (IOException e) {
            LOG.debug("A new certificate takes the place of one that cannot be read", e);
            return null;
        }
    }

    /** While the stored certificate is valid, a start needs no Vault for it. */
    synchronized Path file(String name) throws IOException {
        if (!name.matches("keystore|truststore")) {
            throw new IOException("there are only ${vault-pki:keystore} and ${vault-pki:truststore}");
        }
        if (certificate == null
                || certificate
                        .getNotAfter()
                        .toInstant()
                        .isBefore(clock.instant().plusSeconds(10))) {
            issue();
        }
        return name.equals("keystore") ? keystore : truststore;
    }

    synchronized void renewIfDue() throws IOException {
        if (certificate != null) {
            Instant end = certificate.getNotAfter().toInstant();
            // From the file's time, since Vault dates a certificate back.
            Duration life = Duration.between(Files.getLastModifiedTime(keystore).toInstant(), end);
            if (!clock.instant().isBefore(end.minus(life.dividedBy(3)))) {
                issue();
            }
        }
    }

    private void issue() throws IOException {
        VaultClient.Issued issued = vault.issue(mount(), settings.get("pki.role"), request);
        PrivateFiles.write(truststore, (header() + issued.authorities()).getBytes(UTF_8));
        PrivateFiles.write(keystore, (header() + issued.keystore()).getBytes(UTF_8));
        certificate = stored();
        if (certificate == null) {
            throw new IOException("Vault's answer has no key and certificate that can be read");
        }
        LOG.info(
                "Vault has issued the node's certificate, valid until {}",
                certificate.getNotAfter().toInstant());
    }
}
