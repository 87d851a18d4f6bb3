package io.corvid.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.node.Node;
import io.corvid.credentials.PrivateFiles;
import io.corvid.credentials.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the trial material that the node's settings refer to, before the listeners start, and says how to use it. */
@Component(immediate = true)
public final class TrialComponent implements HealthCheck {
    static final String USER = "trial";

    private static final Logger LOG = LoggerFactory.getLogger(TrialComponent.class);
    private static final String KRB5_CONF = "java.security.krb5.conf";

    private final @Nullable TrialKdc kdc;
    private final Path clientFile;

    @Activate
    public TrialComponent(@Reference Node node) {
        Map<String, String> kafka = node.kafkaSettings();
        Path directory = node.dataDirectory().resolve("trial");
        clientFile = directory.resolve("client.properties");
        boolean certificates =
                kafka.containsValue(directory.resolve(TrialCertificates.NODE).toString());
        boolean kerberos = kafka.values().stream().anyMatch(value -> value.contains("@" + Trial.REALM));
        Invitation invitation = Invitation.to(kafka)
                .filter(any -> certificates || kerberos)
                .orElseThrow(() -> new ComponentException(
                        "no profile needs it. Start the node with --profile tls, mtls or kerberos."));
        try {
            if (certificates) {
                TrialCertificates.ensureIn(directory, Invitation.hosts(kafka), Instant.now());
            }
            String properties = invitation.properties(directory, certificates, kerberos);
            PrivateFiles.write(clientFile, properties.getBytes(UTF_8));
            kdc = kerberos ? new TrialKdc(directory) : null;
            String environment = "";
            if (kerberos) {
                System.setProperty(
                        KRB5_CONF, directory.resolve(TrialKdc.CONFIGURATION).toString());
                environment = "KRB5_CONFIG=" + Invitation.word(directory.resolve(TrialKdc.CONFIGURATION)) + " ";
            }
            LOG.info(
                    "This is trial material, for loopback only. A client's settings are in {}:\n\n{}\nOnce the "
                            + "node is ready, try:\n\n    {}{} --bootstrap-server {} --command-config {} --list\n",
                    clientFile,
                    properties.indent(4),
                    environment,
                    Invitation.word(node.installation().resolve("bin/kafka-topics.sh")),
                    Invitation.word(invitation.address()),
                    Invitation.word(clientFile));
        } catch (IOException e) {
            throw new ComponentException(
                    "the trial material cannot be made in " + directory + ": " + e.getMessage() + ".");
        }
    }

    @Deactivate
    void stop() throws KrbException {
        if (kdc != null) {
            kdc.close();
        }
    }

    @Override
    public Health check() {
        return Health.ready("Trial material, for loopback only. A client's settings are in " + clientFile);
    }
}
