package io.corvid.secrets.vault;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.node.Node;
import io.corvid.api.secret.SecretProvider;
import io.corvid.api.secret.SecretUnavailableException;
import io.corvid.secrets.vault.client.VaultClient;
import io.corvid.secrets.vault.client.VaultFailure;
import io.corvid.secrets.vault.client.VaultSettings;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Provides {@code ${vault:…}} and {@code ${vault-pki:…}}, and keeps the login and the certificate fresh. */
@Component(configurationPid = "corvid.vault", property = SecretProvider.NAME + "=vault", immediate = true)
@Designate(ocd = VaultKeys.class)
public final class VaultComponent implements SecretProvider, HealthCheck {
    private static final Logger LOG = LoggerFactory.getLogger(VaultComponent.class);
    private static final Duration TICK = Duration.ofSeconds(1);

    private static final Duration AFTER_FAILURE = Duration.ofSeconds(3);

    private final VaultClient vault;
    private final @Nullable IssuedCertificate certificate;
    private final Health ready;
    private final Thread keeper = new Thread(this::keepFresh, "corvid-vault");
    private volatile Health health;

    private interface Lookup {
        String get() throws IOException;
    }

    @Activate
    public VaultComponent(Map<String, Object> values, BundleContext context, @Reference Node node) {
        VaultSettings settings = new VaultSettings("corvid.vault.", values);
        try {
            vault = new VaultClient(settings, Clock.systemUTC());
        } catch (IOException e) {
            throw new ComponentException(e.getMessage() + ".");
        }
        try {
            certificate = settings.get("pki.role").isEmpty()
                    ? null
                    : new IssuedCertificate(
                            vault, settings, node.dataDirectory().resolve("vault"), Clock.systemUTC());
        } catch (IOException e) {
            vault.close();
            throw new ComponentException(e.getMessage() + ".");
        }
        ready = Health.ready("Using Vault at " + settings.get("address"));
        health = ready;
        // The framework withdraws it when the bundle stops, which any change of these settings causes.
        context.registerService(
                SecretProvider.class,
                this::resolveFile,
                FrameworkUtil.asDictionary(Map.of(SecretProvider.NAME, "vault-pki")));
        keeper.setDaemon(true);
        keeper.start();
    }

    @Deactivate
    void stop() throws InterruptedException {
        keeper.interrupt();
        keeper.join();
        vault.close();
    }

    @Override
    public String resolve(String reference) throws IOException {
        int colon = reference.lastIndexOf(':');
        if (colon < 0) {
            throw new IOException("it names no field. Write it as ${vault:MOUNT/PATH:FIELD}");
        }
        return asProvider(() -> vault.read(reference.substring(0, colon))
                .field(reference.substring(colon + 1).strip()));
    }

    private String resolveFile(String name) throws IOException {
        IssuedCertificate issued = certificate;
        if (issued == null) {
            throw new IOException("corvid.vault.pki.role is not set");
        }
        return asProvider(() -> issued.file(name).toString());
    }

    private static String asProvider(Lookup lookup) throws IOException {
        try {
            return lookup.get();
        } catch (VaultFailure e) {
            throw e.kind() == VaultFailure.Kind.UNAVAILABLE
                    ? new SecretUnavailableException(String.valueOf(e.getMessage()))
                    : e;
        }
    }

    private void keepFresh() {
        try {
            Duration pause = TICK;
            while (true) {
                Thread.sleep(pause.toMillis());
                pause = refresh();
            }
        } catch (InterruptedException stopping) {
            LOG.debug("The login to Vault is no longer kept");
        }
    }

    /** Returns the pause before the next time. */
    private Duration refresh() throws InterruptedException {
        try {
            vault.stayLoggedIn();
            if (certificate != null) {
                certificate.renewIfDue();
            }
            health = ready;
            return TICK;
        } catch (IOException | RuntimeException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            String trouble = "The node goes on with the secrets that it has, but "
                    + (e instanceof IOException ? e.getMessage() : e.getClass().getName() + " was thrown") + ".";
            if (!trouble.equals(health.detail())) {
                LOG.warn("{}", trouble);
            }
            health = Health.degraded(trouble);
            return AFTER_FAILURE;
        }
    }

    @Override
    public Health check() {
        return health;
    }
}
