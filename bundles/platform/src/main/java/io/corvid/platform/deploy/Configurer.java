package io.corvid.platform.deploy;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.command.CommandException;
import io.corvid.api.node.Node;
import io.corvid.api.secret.SecretUnavailableException;
import io.corvid.platform.config.Key;
import io.corvid.platform.config.Settings;
import io.corvid.platform.plan.Plan;
import io.corvid.platform.secret.Resolver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands a plan's settings to Configuration Admin, which keeps them in memory, with secrets in place of placeholders.
 * It does so in steps, since a provider of secrets has settings of its own. One thread at a time may use it.
 */
@Component(service = Configurer.class)
public final class Configurer {
    private static final Logger LOG = LoggerFactory.getLogger(Configurer.class);
    private static final Duration RETRY = Duration.ofSeconds(2);

    private final ConfigurationAdmin configurations;
    private final Resolver resolver;
    private final Node node;
    private final Set<String> pending = new TreeSet<>();
    private final Map<String, Map<String, String>> applied = new HashMap<>();
    private volatile @Nullable String delay;

    @Activate
    public Configurer(
            @Reference ConfigurationAdmin configurations, @Reference Resolver resolver, @Reference Node node) {
        this.configurations = configurations;
        this.resolver = resolver;
        this.node = node;
    }

    Optional<String> delay() {
        return Optional.ofNullable(delay);
    }

    /** Finds the mistakes that can be found before anything has been stopped. */
    void rehearse(Plan plan, Set<String> pids, boolean providersArrive) throws CommandException {
        for (String pid : pids) {
            for (Map.Entry<String, String> setting : given(plan, pid).entrySet()) {
                String key = key(pid, setting.getKey());
                if (resolver.hasPlaceholder(key, setting.getValue())
                        && (!providersArrive || resolver.canResolve(key, setting.getValue()))) {
                    try {
                        plan.keys().checkedSecret(key, resolver.resolveAfresh(key, setting.getValue()));
                    } catch (IOException e) {
                        throw new CommandException(String.valueOf(e.getMessage()), e);
                    }
                }
            }
        }
    }

    /** These are to be applied, or applied again in case their secrets have changed. */
    void expect(Set<String> pids) {
        pending.addAll(pids);
    }

    /** Applies what the provider declares, and if it is a plugin then whatever can be resolved so far. */
    void beforeProvider(Plan plan, Plan.Entry provider, boolean patient) throws CommandException, InterruptedException {
        Set<String> declared =
                provider.candidate().keys().stream().map(Key::pid).collect(toSet());
        for (String pid : List.copyOf(pending)) {
            if (declared.contains(pid) || (!provider.isRequired() && canResolve(plan, pid))) {
                apply(plan, pid, patient);
            }
        }
    }

    /** @param patient whether to wait for a provider that is unavailable */
    void applyAll(Plan plan, boolean patient) throws CommandException, InterruptedException {
        for (String pid : List.copyOf(pending)) {
            apply(plan, pid, patient);
        }
    }

    /** After this, whoever resolves them gets an answer even while a provider is unavailable. */
    void awaitKafkasSecrets() throws CommandException, InterruptedException {
        for (Map.Entry<String, String> setting : new TreeMap<>(node.kafkaSettings()).entrySet()) {
            resolve(setting.getKey(), setting.getValue(), true);
        }
    }

    private void apply(Plan plan, String pid, boolean patient) throws CommandException, InterruptedException {
        Map<String, String> values = resolved(plan, pid, patient);
        try {
            if (!values.equals(applied.getOrDefault(pid, Map.of()))) {
                Configuration configuration = configurations.getConfiguration(pid, "?");
                if (values.isEmpty()) {
                    configuration.delete();
                } else {
                    configuration.update(FrameworkUtil.asDictionary(values));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Configurations are kept in memory", e);
        }
        applied.put(pid, values);
        pending.remove(pid);
    }

    private boolean canResolve(Plan plan, String pid) {
        return given(plan, pid).entrySet().stream()
                .allMatch(setting -> resolver.canResolve(key(pid, setting.getKey()), setting.getValue()));
    }

    private Map<String, String> resolved(Plan plan, String pid, boolean patient)
            throws CommandException, InterruptedException {
        Map<String, String> values = new HashMap<>(given(plan, pid));
        for (Map.Entry<String, String> setting : values.entrySet()) {
            String key = key(pid, setting.getKey());
            if (resolver.hasPlaceholder(key, setting.getValue())) {
                setting.setValue(plan.keys().checkedSecret(key, resolve(key, setting.getValue(), patient)));
            }
        }
        return values;
    }

    private static Map<String, String> given(Plan plan, String pid) {
        return plan.configurations().getOrDefault(pid, Map.of());
    }

    /** A plugin's configuration has its keys without their prefix. */
    private static String key(String pid, String name) {
        return pid.startsWith(Settings.PLUGIN_PREFIX) ? pid + "." + name : name;
    }

    private String resolve(String key, String value, boolean patient) throws CommandException, InterruptedException {
        try {
            while (true) {
                try {
                    return resolver.resolve(key, value);
                } catch (IOException e) {
                    String why = String.valueOf(e.getMessage());
                    if (!patient || !(e instanceof SecretUnavailableException)) {
                        throw new CommandException(why, e);
                    }
                    if (!why.equals(delay) && !Thread.currentThread().isInterrupted()) {
                        LOG.warn("The start waits. {}", why);
                    }
                    delay = why;
                    Thread.sleep(RETRY.toMillis());
                }
            }
        } finally {
            delay = null;
        }
    }
}
