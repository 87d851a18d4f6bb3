package io.corvid.platform.secret;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.access.NamePattern;
import io.corvid.api.command.CommandException;
import io.corvid.api.secret.SecretProvider;
import io.corvid.api.secret.SecretUnavailableException;
import io.corvid.api.secret.Secrets;
import io.corvid.platform.config.ClearSecrets;
import io.corvid.platform.config.Settings;
import io.corvid.platform.secret.Placeholders.Placeholder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the providers, so that none can hang the caller, and keeps their last answers for when they cannot be asked. */
@Component(service = {Secrets.class, Resolver.class})
public final class Resolver implements Secrets {
    private static final Logger LOG = LoggerFactory.getLogger(Resolver.class);
    private static final Duration CALL_LIMIT = Duration.ofSeconds(30);

    /** How long a provider that was unavailable is spared, or each of a restart's settings would wait for it. */
    private static final Duration RESPITE = Duration.ofSeconds(10);

    private final Map<ServiceReference<SecretProvider>, SecretProvider> providers = new ConcurrentHashMap<>();
    private final Map<Placeholder, String> lastKnown = new ConcurrentHashMap<>();
    private final Map<String, Long> failedNanos = new ConcurrentHashMap<>();
    private final Redactor redactor = new Redactor();
    private volatile Settings settings = Settings.NONE;

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addProvider(SecretProvider provider, ServiceReference<SecretProvider> reference) {
        providers.put(reference, provider);
    }

    void removeProvider(ServiceReference<SecretProvider> reference) {
        providers.remove(reference);
    }

    public void follow(Settings current) {
        settings = current;
    }

    /** Whether the providers of all the value's placeholders run. */
    public boolean canResolve(String key, String value) {
        return settings.placeholdersOf(key).in(value).stream()
                .allMatch(placeholder -> named(placeholder.provider()).isPresent());
    }

    @Override
    public boolean hasPlaceholder(String key, String value) {
        return settings.placeholdersOf(key).areIn(value);
    }

    @Override
    public String resolve(String key, String value) throws IOException {
        return resolve(key, value, this::secretOrLastKnown);
    }

    /**
     * For a value that is about to be stored: what has worked before does not count, unless its provider is
     * unavailable.
     */
    public String resolveAfresh(String key, String value) throws IOException {
        return resolve(key, value, this::secretOf);
    }

    private String resolve(String key, String value, Placeholders.Lookup lookup) throws IOException {
        try {
            return settings.placeholdersOf(key).replace(value, key.endsWith("jaas.config"), lookup);
        } catch (SecretUnavailableException e) {
            throw new SecretUnavailableException(redact(key + " " + e.getMessage() + "."));
        } catch (IOException e) {
            throw new IOException(redact(key + " " + e.getMessage() + "."));
        }
    }

    @Override
    public String resolveFromNetwork(String key, String value) throws IOException {
        for (Placeholder placeholder : settings.placeholdersOf(key).in(value)) {
            checkFromNetwork(key, placeholder.provider(), placeholder.reference());
        }
        return resolve(key, value);
    }

    @Override
    public void checkFromNetwork(String key, String provider, String reference) throws IOException {
        // Else "secret/open/../closed" would pass for "secret/open/*".
        boolean plain = !reference.matches("(?s).*(\\.\\.|[%?#\\\\]).*");
        if (!plain
                || settings.networkPlaceholders().stream()
                        .noneMatch(pattern -> NamePattern.of(pattern).matches(provider + ":" + reference))) {
            throw new IOException(key + " has " + new Placeholder(provider, reference)
                    + ", which may not come over the network. Allow it in the node's "
                    + Settings.NETWORK_PLACEHOLDERS + ", or write $${ if it is no placeholder.");
        }
    }

    @Override
    public void checkForClear(Path file, Map<String, String> written) throws IOException {
        try {
            ClearSecrets.report(
                    settings,
                    ClearSecrets.in(written).stream()
                            .sorted()
                            .map(key -> key + " of " + file)
                            .toList());
        } catch (CommandException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public boolean isPasswordInClear(String key, String value) {
        return ClearSecrets.isClear(key, value);
    }

    @Override
    public void conceal(String secret) {
        redactor.remember(secret);
    }

    @Override
    public String redact(String text) {
        return redactor.redact(text);
    }

    /** A bundle that has been stopped must be able to start again, whatever has become of its secrets. */
    private String secretOrLastKnown(Placeholder placeholder) throws IOException {
        try {
            return secretOf(placeholder);
        } catch (IOException e) {
            String known = lastKnown.get(placeholder);
            if (known == null) {
                throw e;
            }
            LOG.warn("A setting keeps its last value, and would stop the next start. It {}.", e.getMessage());
            return known;
        }
    }

    private String secretOf(Placeholder placeholder) throws IOException {
        String known = lastKnown.get(placeholder);
        SecretProvider provider = named(placeholder.provider()).orElse(null);
        Long failed = failedNanos.get(placeholder.provider());
        if (known != null && (provider == null || (failed != null && System.nanoTime() - failed < RESPITE.toNanos()))) {
            return known;
        }
        if (provider == null) {
            // The reference is left out, since the value may be a password that only looks like a placeholder.
            throw new IOException(
                    "has a placeholder for \"" + placeholder.provider() + "\", and no such provider runs. "
                            + "Install its feature or plugin, name it in config.providers, or write $${ if it "
                            + "is no placeholder");
        }
        try {
            String secret = ask(provider, placeholder.reference());
            redactor.remember(secret);
            lastKnown.put(placeholder, secret);
            failedNanos.remove(placeholder.provider());
            return secret;
        } catch (SecretUnavailableException e) {
            failedNanos.put(placeholder.provider(), System.nanoTime());
            if (known == null) {
                throw new SecretUnavailableException("needs " + placeholder + ": " + clause(e));
            }
            LOG.warn("{} keeps the value that it last had: {}", placeholder, e.getMessage());
            return known;
        } catch (IOException e) {
            throw new IOException("has " + placeholder + ", which cannot be resolved: " + clause(e), e);
        }
    }

    private static String clause(IOException failure) {
        return String.valueOf(failure.getMessage()).replaceAll("\\.$", "");
    }

    private static String ask(SecretProvider provider, String reference) throws IOException {
        FutureTask<String> call = new FutureTask<>(() -> requireNonNull(provider.resolve(reference)));
        Thread thread = new Thread(null, call, "corvid-secret", 0, false);
        thread.setContextClassLoader(provider.getClass().getClassLoader());
        thread.setDaemon(true);
        thread.start();
        try {
            return call.get(CALL_LIMIT.toSeconds(), SECONDS);
        } catch (ExecutionException e) {
            // Any other exception's message may hold the secret.
            throw e.getCause() instanceof IOException told
                    ? told
                    : new IOException("its provider threw "
                            + requireNonNull(e.getCause()).getClass().getName());
        } catch (TimeoutException e) {
            throw new SecretUnavailableException("its provider did not answer in " + CALL_LIMIT.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SecretUnavailableException("the node is stopping");
        } finally {
            call.cancel(true);
        }
    }

    private Optional<SecretProvider> named(String name) {
        return providers.entrySet().stream()
                .filter(provider -> name.equals(provider.getKey().getProperty(SecretProvider.NAME)))
                .min(comparing(provider -> (Long) provider.getKey().getProperty(Constants.SERVICE_ID)))
                .map(Map.Entry::getValue);
    }
}
