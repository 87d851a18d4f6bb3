package io.corvid.secrets.vault.kafka;

import static java.util.Objects.requireNonNull;

import io.corvid.credentials.kafka.Escaping;
import io.corvid.secrets.vault.client.VaultClient;
import io.corvid.secrets.vault.client.VaultFailure;
import io.corvid.secrets.vault.client.VaultSettings;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.provider.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Resolves {@code ${vault:MOUNT/PATH:FIELD}}. Its parameters are a node's settings without {@code corvid.vault.}. */
public final class VaultConfigProvider implements ConfigProvider {
    private record Cached(VaultClient.Secret secret, Instant until) {}

    private final Clock clock = Clock.systemUTC();
    private final Map<String, Cached> cache = new ConcurrentHashMap<>();
    private @Nullable VaultClient vault;
    private Duration longestKept = Duration.ZERO;
    private UnaryOperator<String> escape = UnaryOperator.identity();

    @Override
    public void configure(Map<String, ?> parameters) {
        VaultSettings settings = new VaultSettings("", new HashMap<>(parameters));
        escape = Escaping.of(parameters);
        try {
            longestKept = settings.millis("cache.ms", 300_000);
            vault = new VaultClient(settings, clock);
        } catch (IOException e) {
            throw new ConfigException("In the parameters of the provider for Vault, " + e.getMessage() + ".");
        }
    }

    @Override
    public ConfigData get(String path) {
        try {
            return get(path, read(path).secret().fields().keySet());
        } catch (VaultFailure e) {
            throw unresolved(path, e);
        }
    }

    /** It throws where Kafka would otherwise take the placeholder itself for the password. */
    @Override
    public ConfigData get(String path, Set<String> fields) {
        Map<String, String> values = new HashMap<>();
        Instant until = clock.instant();
        for (String field : fields) {
            try {
                Cached cached = read(path);
                values.put(field, escape.apply(cached.secret().field(field)));
                until = cached.until();
            } catch (VaultFailure e) {
                throw unresolved(path + ":" + field, e);
            }
        }
        // What is left of its time, after which Connect asks again. With no cache it is never asked to.
        return new ConfigData(
                values,
                longestKept.isZero()
                        ? null
                        : Math.max(1, Duration.between(clock.instant(), until).toMillis()));
    }

    private Cached read(String path) throws VaultFailure {
        Cached cached = cache.get(path);
        if (cached == null || !clock.instant().isBefore(cached.until())) {
            VaultClient.Secret secret = requireNonNull(vault).read(path);
            boolean leaseIsShorter = !secret.lease().isZero() && secret.lease().compareTo(longestKept) < 0;
            cached = new Cached(secret, clock.instant().plus(leaseIsShorter ? secret.lease() : longestKept));
            cache.put(path, cached);
        }
        return cached;
    }

    private static ConfigException unresolved(String reference, VaultFailure failure) {
        return new ConfigException("${vault:" + reference + "} cannot be resolved: " + failure.getMessage() + ".");
    }

    @Override
    public void close() {
        if (vault != null) {
            vault.close();
        }
    }
}
