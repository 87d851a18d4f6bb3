package io.corvid.broker.engine.policy;

import static java.util.stream.Collectors.toMap;

import io.corvid.api.policy.RecordPolicy;
import io.corvid.boot.Installation;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;
import org.osgi.util.tracker.ServiceTrackerCustomizer;

/** The record policies that the node's bundles publish, by name. It is thread-safe. */
public final class PolicyServices implements ServiceTrackerCustomizer<RecordPolicy, RecordPolicy>, AutoCloseable {
    private final BundleContext context;
    private final ServiceTracker<RecordPolicy, RecordPolicy> tracker;

    /** The oldest first. */
    private final Map<Long, Enforcer> all = new TreeMap<>();

    private volatile Map<String, Enforcer> byName = Map.of();
    private volatile CompletableFuture<Boolean> nextChange = new CompletableFuture<>();
    private volatile boolean brokerStops;

    public PolicyServices(BundleContext context) {
        this.context = context;
        tracker = new ServiceTracker<>(context, RecordPolicy.class, this);
        tracker.open();
    }

    @Nullable
    Enforcer find(String name) {
        return byName.get(name);
    }

    SortedSet<String> names() {
        return new TreeSet<>(byName.keySet());
    }

    Stream<String> warnings() {
        return byName.values().stream().flatMap(Enforcer::warnings);
    }

    /** Completes when a policy comes or goes, or the broker stops. Take it before looking for one. */
    CompletableFuture<Boolean> nextChange() {
        return nextChange;
    }

    /** The registry has gone by then, and no policy that needs the cluster comes back. */
    void brokerStops() {
        brokerStops = true;
        announceChange();
    }

    boolean isWorthWaitingFor() {
        return !brokerStops;
    }

    @Override
    public @Nullable RecordPolicy addingService(ServiceReference<RecordPolicy> reference) {
        RecordPolicy policy = context.getService(reference);
        Bundle bundle = reference.getBundle();
        if (policy != null && bundle != null) {
            String name = Objects.toString(reference.getProperty(RecordPolicy.NAME), bundle.getSymbolicName());
            put(reference, new Enforcer(name, policy, Installation.hasShipped(bundle.getLocation())));
        }
        return policy;
    }

    @Override
    public void modifiedService(ServiceReference<RecordPolicy> reference, RecordPolicy policy) {
        // It keeps the name that it came with.
    }

    @Override
    public void removedService(ServiceReference<RecordPolicy> reference, RecordPolicy policy) {
        Optional.ofNullable(put(reference, null)).ifPresent(Enforcer::close);
        context.ungetService(reference);
    }

    /** Null removes. Returns the one that was there. */
    private synchronized @Nullable Enforcer put(ServiceReference<RecordPolicy> reference, @Nullable Enforcer enforcer) {
        Long id = (Long) reference.getProperty(Constants.SERVICE_ID);
        Enforcer before = enforcer == null ? all.remove(id) : all.put(id, enforcer);
        byName = all.values().stream()
                .collect(toMap(Enforcer::name, each -> each, (older, newer) -> newer.isBuiltIn() ? newer : older));
        announceChange();
        return before;
    }

    private synchronized void announceChange() {
        CompletableFuture<Boolean> awaited = nextChange;
        nextChange = new CompletableFuture<>();
        awaited.complete(true);
    }

    @Override
    public void close() {
        tracker.close();
    }
}
