package io.corvid.mirror.flow;

import io.corvid.api.audit.AuditLog;
import io.corvid.connect.runtime.ClassPath;
import io.corvid.connect.runtime.Supervisor;
import io.corvid.credentials.Causes;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.guard.Guardian;
import io.corvid.mirror.guard.Internals;
import io.corvid.mirror.guard.OwnNode;
import io.corvid.mirror.worker.Desk;
import io.corvid.mirror.worker.FlowWorker;
import io.corvid.mirror.worker.InternalRest;
import io.corvid.transfer.cluster.ClusterException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.jspecify.annotations.Nullable;

/** One direction between two clusters. Its commands work whether or not its worker runs. It is thread-safe. */
public final class Flow {
    /** What the flows of a node share. */
    public record Surroundings(
            ClassPath classPath,
            Plugins plugins,
            InternalRest rest,
            Supplier<Optional<OwnNode>> node,
            AuditLog audit) {}

    private record Run(Supervisor<FlowWorker> supervisor, Optional<Overseer> overseer) {}

    private final Surroundings around;
    private final Route route;
    private final Guardian guardian;
    private final Desk desk;
    private volatile @Nullable Run run;

    public Flow(FlowSettings settings, Surroundings around) {
        this.around = around;
        route = Route.of(settings, around.plugins());
        guardian = new Guardian(route, new Internals(route, around.node(), around.audit()));
        desk = new Desk(route, guardian);
    }

    public Route route() {
        return route;
    }

    public FlowSettings settings() {
        return route.settings();
    }

    public Guardian guardian() {
        return guardian;
    }

    public void start() {
        desk.open();
        Supervisor<FlowWorker> supervisor = new Supervisor<>(
                "corvid-mirror-" + settings().name(),
                around.classPath(),
                () -> FlowWorker.start(route, around.plugins(), around.rest()));
        Optional<Overseer> overseer = Optional.of(route)
                .filter(own -> own.settings().enabled())
                .map(own -> new Overseer(own, guardian, supervisor::current, around.classPath()));
        run = new Run(supervisor, overseer);
        supervisor.start();
        overseer.ifPresent(Overseer::start);
    }

    public void requestStop() {
        Optional.ofNullable(run).ifPresent(running -> {
            running.supervisor().requestStop();
            running.overseer().ifPresent(Overseer::stop);
        });
    }

    public void awaitStop(Duration limit) {
        Optional.ofNullable(run).ifPresent(running -> running.supervisor().awaitStop(limit));
        run = null;
        guardian.disconnect();
    }

    /** Whether its worker has neither joined its group yet, nor failed. */
    public boolean isStarting() {
        Run running = run;
        return running == null
                || (running.supervisor().trouble().isEmpty() && worker(running).isEmpty());
    }

    private static Optional<FlowWorker> worker(Run running) {
        return running.supervisor().current().filter(FlowWorker::serves);
    }

    /** What keeps it from being healthy, as far as this node has seen. It does not wait. */
    public List<String> faults() {
        Run running = run;
        if (running == null) {
            return List.of("Its worker waits for this node's broker.");
        }
        Optional<FlowWorker> worker = worker(running);
        List<String> faults = new ArrayList<>();
        if (worker.isEmpty()) {
            faults.add(running.supervisor()
                    .trouble()
                    .map(why -> "Its worker cannot run: "
                            + (why instanceof ClusterException ? why.getMessage() : Causes.of(why)) + ".")
                    .orElse("Its worker is starting."));
        } else if (!worker.get().leads() && !around.rest().isOn()) {
            faults.add("Another node runs it too, which needs dedicated.mode.enable.internal.rest=true.");
        }
        running.overseer().ifPresent(overseer -> faults.addAll(overseer.faults()));
        return faults;
    }

    public boolean isPaused() {
        return overseer().filter(Overseer::isPaused).isPresent();
    }

    Optional<FlowMetrics.Figures> figuresIfLeading() {
        return overseer().flatMap(Overseer::figuresIfLeading);
    }

    private Optional<Overseer> overseer() {
        return Optional.ofNullable(run).flatMap(Run::overseer);
    }

    public void close() {
        desk.close();
        route.close();
    }
}
