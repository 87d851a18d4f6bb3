package io.corvid.audit;

import static java.util.Objects.requireNonNullElse;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.AuditProvider;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.command.CommandException;
import io.corvid.api.health.Health;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.node.Node;
import io.corvid.audit.control.AuditControl;
import io.corvid.audit.journal.AuditDirectory;
import io.corvid.audit.journal.Bookmarks;
import io.corvid.credentials.event.EventType;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins the journal to the node: its settings, its providers and the services through which others record. */
@Component(configurationPid = AuditControl.PID, configurationPolicy = ConfigurationPolicy.IGNORE, immediate = true)
@Designate(ocd = AuditSettings.Keys.class)
public final class AuditComponent implements AuditControl, AuditLog {
    private static final Logger LOG = LoggerFactory.getLogger(AuditComponent.class);
    private static final Pattern PROVIDER_NAME = Pattern.compile("\\w[\\w.-]{0,199}");
    private static final Duration FLUSH_LIMIT = Duration.ofSeconds(5);
    private static final String ABSENT =
            "it is not running. Its events are kept until its bundle is uninstalled, even if that has renamed it";

    private final Node node;
    private final AuditDirectory directory;
    private final Progress progress;
    private final Recorder recorder;
    private final Map<String, Delivery> deliveries = new ConcurrentHashMap<>();
    private final Map<ServiceReference<?>, String> misnamed = new ConcurrentHashMap<>();
    private volatile AuditSettings settings = AuditSettings.DEFAULT;
    private volatile @Nullable String clusterId;

    @Activate
    public AuditComponent(BundleContext context, @Reference Node node) {
        this.node = node;
        directory = AuditDirectory.under(node.dataDirectory());
        progress = new Progress(new Bookmarks(directory));
        recorder = new Recorder(() -> settings, progress, Clock.systemUTC());
        context.registerService(MetricSource.class, new AuditMetrics(progress, recorder::usage), null);
    }

    @Deactivate
    void stop() throws InterruptedException {
        recorder.flush(true, FLUSH_LIMIT);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCluster(ClusterAccess cluster) {
        clusterId = cluster.clusterId();
    }

    /** The id outlives the engine. */
    void removeCluster(ClusterAccess cluster) {}

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addProvider(AuditProvider provider, ServiceReference<AuditProvider> reference) {
        String bundle = reference.getBundle().getSymbolicName();
        // Its filter's keys are in lower case, as all of ours are.
        String name = requireNonNullElse(reference.getProperty(AuditProvider.NAME), bundle)
                .toString()
                .toLowerCase(Locale.ROOT);
        Delivery delivery = new Delivery(name, provider, directory, progress, event -> settings.offers(name, event));
        if (PROVIDER_NAME.matcher(name).matches() && deliveries.putIfAbsent(name, delivery) == null) {
            progress.forgetTroubles(Set.of(name));
            delivery.start(bundle);
        } else {
            String why = "A provider of " + bundle
                    + " gets no events, since its name is taken or is no name. Give it another in the service property "
                    + AuditProvider.NAME + ".";
            LOG.warn("{}", why);
            misnamed.put(reference, why);
        }
    }

    void removeProvider(AuditProvider provider, ServiceReference<AuditProvider> reference) throws InterruptedException {
        misnamed.remove(reference);
        for (Map.Entry<String, Delivery> delivery : Map.copyOf(deliveries).entrySet()) {
            if (delivery.getValue().serves(provider)) {
                deliveries.remove(delivery.getKey());
                delivery.getValue().stop();
                progress.troubled(delivery.getKey(), ABSENT);
            }
        }
    }

    @Override
    public CompletableFuture<Entry> begin(List<Act> intended) {
        return recorder.begin(intended, false);
    }

    @Override
    public CompletableFuture<Entry> beginEssential(List<Act> intended) {
        return recorder.begin(intended, true);
    }

    @Override
    public void summarise(Act act) {
        if (records(act.type(), act.subject())) {
            recorder.summarise(act);
        }
    }

    @Override
    public boolean records(String type) {
        return settings.records(type);
    }

    @Override
    public boolean records(String type, String subject) {
        return settings.records(type, subject);
    }

    @Override
    public void open(Map<String, String> values) throws CommandException {
        configure(values);
        Map<String, String> kafka = node.kafkaSettings();
        String id = kafka.getOrDefault("node.id", kafka.getOrDefault("broker.id", ""));
        try {
            recorder.start(new Ledger(
                    directory,
                    progress,
                    () -> settings,
                    () -> Optional.ofNullable(clusterId),
                    id.matches("\\d{1,10}") ? Long.valueOf(id) : null));
        } catch (IOException e) {
            throw new CommandException("Cannot open the audit journal in " + directory.root() + ": " + e + ".", e);
        }
        progress.providers().forEach(provider -> progress.troubled(provider, ABSENT));
    }

    @Override
    public void check(Map<String, String> values) throws CommandException {
        AuditSettings.of(values);
    }

    @Override
    public void configure(Map<String, String> values) throws CommandException {
        settings = AuditSettings.of(values);
    }

    @Override
    public void keepProvidersOf(Set<String> bundles) {
        progress.releaseAllBut(bundles)
                .forEach((provider, undelivered) -> recorder.record(
                        Acts.own(EventType.AUDIT_PROVIDER_RELEASE, provider).with("undelivered", undelivered)));
    }

    @Override
    public void flush() throws InterruptedException {
        recorder.flush(false, FLUSH_LIMIT);
        progress.forgetTroubles(deliveries.keySet());
        deliveries.values().forEach(Delivery::nudge);
        progress.awaitDelivery(FLUSH_LIMIT);
    }

    @Override
    public Map<String, Health> health() {
        Map<String, Health> health = new LinkedHashMap<>();
        health.put("Audit journal", journalHealth());
        for (String provider : new TreeSet<>(progress.providers())) {
            String backlog = "Backlog: " + progress.backlog(provider) + ".";
            Optional<String> trouble = Optional.ofNullable(deliveries.get(provider))
                    .flatMap(Delivery::hang)
                    .or(() -> progress.trouble(provider));
            health.put(
                    "Audit provider " + provider,
                    trouble.map(why -> Health.degraded(backlog + " Last error: " + why))
                            .orElse(Health.ready(backlog)));
        }
        return health;
    }

    private Health journalHealth() {
        List<String> notes = new ArrayList<>(misnamed.values());
        new Bookmarks(directory).damage().ifPresent(notes::add);
        settings.filtered().stream()
                .filter(provider -> !progress.providers().contains(provider))
                .forEach(provider -> notes.add("There is a filter for " + provider + ", but no such provider."));
        Health own = recorder.health();
        return notes.isEmpty() || own.state() == Health.State.FAILED
                ? own
                : Health.degraded(own.detail() + " " + String.join(" ", notes));
    }
}
