package io.corvid.platform;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.node.Node;
import io.corvid.audit.control.AuditControl;
import io.corvid.boot.Launch;
import io.corvid.credentials.NodeIds;
import io.corvid.credentials.event.EventType;
import io.corvid.platform.health.Finding;
import io.corvid.platform.plan.Intent;
import io.corvid.platform.plan.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the journal, keeps it in step with the node's intent, and records the node's own start and stop. */
@Component(service = NodeAudit.class)
public final class NodeAudit {
    private static final Logger LOG = LoggerFactory.getLogger(NodeAudit.class);

    private final AuditControl control;
    private final AuditLog log;
    private final Act start;
    private final AtomicReference<Act> stop;
    private final CompletableFuture<AuditLog.Entry> starting;
    private final AtomicBoolean startEnded = new AtomicBoolean();

    @Activate
    public NodeAudit(
            BundleContext context,
            @Reference Launch launch,
            @Reference IntentStore store,
            @Reference Node node,
            @Reference AuditControl control,
            @Reference AuditLog log)
            throws CommandException {
        this.control = control;
        this.log = log;
        String id = NodeIds.in(node.kafkaSettings());
        Plan plan;
        try {
            plan = store.current().plan();
            control.open(settingsIn(plan));
        } catch (CommandException e) {
            launch.abort().accept(e.getMessage());
            throw e;
        }
        OsUser owner = new OsUser(System.getProperty("user.name"), requireNonNullElse(System.getenv("SUDO_USER"), ""));
        start = owner.sign(EventType.NODE_START.on(id), "process")
                .with("version", context.getBundle().getVersion().toString())
                .with("features", List.copyOf(plan.features()))
                .with("plugins", List.copyOf(store.current().catalog().strangers()));
        stop = new AtomicReference<>(EventType.NODE_STOP.on(id).by(AuditLog.NODE, "signal"));
        starting = log.beginEssential(List.of(start));
        // The providers stop before the core does, so this cannot wait for a deactivation.
        context.addBundleListener((SynchronousBundleListener) event -> {
            if (event.getType() == BundleEvent.STOPPING
                    && event.getBundle().getBundleId() == 0
                    && !launch.onlyCheck()) {
                LOG.info("Corvid is stopping");
                stopping();
            }
        });
    }

    private static Map<String, String> settingsIn(Plan plan) {
        return plan.configurations().getOrDefault(AuditControl.PID, Map.of());
    }

    void check(Plan plan) throws CommandException {
        control.check(settingsIn(plan));
    }

    /** A jar that was installed and cannot be read keeps its provider's place. */
    void follow(Intent intent, Plan plan) throws CommandException {
        control.configure(settingsIn(plan));
        Set<String> bundles = new HashSet<>(plan.bundles().keySet());
        bundles.addAll(intent.changes().bundles().keySet());
        control.keepProvidersOf(bundles);
    }

    /** Only the first call counts. */
    void startEnded(Outcome outcome, @Nullable String error) {
        if (startEnded.compareAndSet(false, true)) {
            starting.join().finish(List.of(start.ended(outcome, error)));
            if (outcome == Outcome.FAILURE) {
                stop.updateAndGet(act -> act.by(AuditLog.NODE, "node"));
            }
        }
    }

    public void stopAskedBy(Invocation user) {
        stop.updateAndGet(user::sign);
    }

    private void stopping() {

        Act act = requireNonNull(stop.get());
        try {
            if (starting.isDone()) {
                startEnded(Outcome.FAILURE, "It was stopped first");
            }
            log.beginEssential(List.of(act)).get(5, SECONDS).finish(List.of(act.ended(Outcome.SUCCESS, null)));
            control.flush();
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("The audit journal did not record the stop: {}", e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    List<Finding> findings() {
        return control.health().entrySet().stream()
                .map(each -> new Finding(each.getKey(), each.getValue()))
                .toList();
    }
}
