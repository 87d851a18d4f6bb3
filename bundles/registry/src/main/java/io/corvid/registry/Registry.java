package io.corvid.registry;

import io.corvid.api.access.Permissions;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.api.http.HttpRoute;
import io.corvid.api.policy.RecordPolicy;
import io.corvid.registry.format.SchemaFormat;
import io.corvid.registry.policy.SchemaPolicy;
import io.corvid.registry.rest.RegistryApi;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.rules.Rules;
import io.corvid.registry.store.Deadline;
import io.corvid.registry.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The registry, while the node has a cluster. Its route and its policies are published once the schemas are loaded;
 * until then the HTTP server and the broker keep requests waiting.
 */
@Component(
        service = Registry.class,
        configurationPid = RegistryKeys.PID,
        immediate = true,
        // Both formats of this bundle, so that neither is missed for a moment.
        property = "formats.cardinality.minimum:Integer=2")
public final class Registry {
    static final String LISTENER = "registry";

    private static final Logger LOG = LoggerFactory.getLogger(Registry.class);
    private static final Duration MARK_LIMIT = Duration.ofSeconds(20);
    private static final Pattern TOPIC = Pattern.compile("[\\w.-]{1,200}");

    private final BundleContext context;
    private final Store store;
    private final Rules rules;
    private final RegistryApi api;
    private final ExecutorService parser = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "corvid-registry-parser");
        thread.setDaemon(true);
        return thread;
    });
    private final Deque<ServiceRegistration<?>> published = new ArrayDeque<>();
    private volatile boolean serving;
    private boolean stopped;

    @Activate
    public Registry(
            BundleContext context,
            RegistryKeys keys,
            @Reference ClusterAccess cluster,
            @Reference Permissions permissions,
            @Reference AuditLog audit,
            @Reference(name = "formats", policyOption = ReferencePolicyOption.GREEDY) List<SchemaFormat> formats) {
        String topic = keys.corvid_registry_topic();
        if (!TOPIC.matcher(topic).matches()) {
            throw new ComponentException("corvid.registry.topic is \"" + topic
                    + "\". A topic's name has letters, digits, dots, dashes and underscores.");
        }
        this.context = context;
        store = new Store(cluster, topic);
        rules = Rules.of(store.catalog(), formats, InstantSource.system(), UUID::randomUUID);
        api = new RegistryApi(
                store,
                rules,
                permissions,
                audit,
                cluster::clusterId,
                context.getBundle().getVersion().toString());
    }

    @Activate
    void start() {
        store.load().thenRunAsync(this::keepIdsUsed, parser).thenRunAsync(this::publish, parser);
    }

    private void keepIdsUsed() {
        try {
            if (!store.catalog().missingMarks().isEmpty()) {
                store.commit(
                        () -> new Resolution<>(true, store.catalog().missingMarks(), List.of()),
                        Deadline.in(MARK_LIMIT));
            }
        } catch (Refusal e) {
            LOG.warn("The highest id that the former registry gave out could not be written down. {}", e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void publish() {
        if (!stopped) {
            publish(RecordPolicy.class, policy(false), Map.of(RecordPolicy.NAME, "schema-id"));
            publish(RecordPolicy.class, policy(true), Map.of(RecordPolicy.NAME, "schema"));
            publish(HttpRoute.class, api, Map.of(HttpRoute.PATH, "/", HttpRoute.LISTENER, LISTENER));
            serving = true;
        }
    }

    private RecordPolicy policy(boolean checksPayload) {
        return new SchemaPolicy(store.catalog(), store, rules.schemas(), parser, checksPayload);
    }

    private <T> void publish(Class<T> contract, T service, Map<String, String> properties) {
        published.push(context.registerService(contract, service, FrameworkUtil.asDictionary(properties)));
    }

    /** Empty while all is well. */
    Optional<Health> trouble() {
        return store.trouble()
                .or(() -> serving ? Optional.empty() : Optional.of(Health.starting("Loading the schemas")));
    }

    Optional<RegistryApi> api() {
        return serving ? Optional.of(api) : Optional.empty();
    }

    /** The route goes first: that waits for its calls, and producers must not wait meanwhile. */
    @Deactivate
    synchronized void stop() {
        stopped = true;
        serving = false;
        published.forEach(ServiceRegistration::unregister);
        store.close();
        parser.shutdown();
    }
}
