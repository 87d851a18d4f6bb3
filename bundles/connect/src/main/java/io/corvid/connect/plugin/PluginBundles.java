package io.corvid.connect.plugin;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.connect.runtime.ConnectRuntime;
import java.time.Duration;
import java.util.Dictionary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.util.tracker.BundleTracker;

/** Follows the active bundles that have Connect's service manifests. It is thread-safe. */
public final class PluginBundles extends BundleTracker<PluginBundle> {
    private static final Duration ARRIVAL_LIMIT = Duration.ofSeconds(10);
    private static final Duration GLANCE = Duration.ofMillis(50);

    /** It is told on the thread that starts or stops the bundle, which waits for it. */
    public interface Observer {
        void arrived(PluginBundle bundle);

        /** When this returns, nothing should run the bundle's code. */
        void leaving(PluginBundle bundle);
    }

    private final Bundle runtime = FrameworkUtil.getBundle(ConnectRuntime.class);
    private final List<PluginBundle> present = new CopyOnWriteArrayList<>();
    private final List<Observer> observers = new CopyOnWriteArrayList<>();
    private final Map<Bundle, ServiceRegistration<?>> faults = new ConcurrentHashMap<>();

    public PluginBundles(BundleContext context) {
        super(context, Bundle.ACTIVE, null);
    }

    List<PluginBundle> present() {
        return present;
    }

    Optional<PluginBundle> offering(String classOrAlias) {
        return present.stream()
                .filter(bundle -> bundle.byName().containsKey(classOrAlias))
                .findFirst();
    }

    public void subscribe(Observer observer) {
        observers.add(observer);
    }

    public void unsubscribe(Observer observer) {
        observers.remove(observer);
    }

    /** Bundles start one by one, and a worker that was quicker would fail the connectors that need them. */
    public void awaitArrivals() throws InterruptedException {
        long deadline = System.nanoTime() + ARRIVAL_LIMIT.toNanos();
        while (Stream.of(context.getBundles()).anyMatch(this::isAwaited) && deadline - System.nanoTime() > 0) {
            Thread.sleep(GLANCE.toMillis());
        }
    }

    /** Searching a bundle would resolve it, in the middle of the platform's work. */
    private boolean isAwaited(Bundle bundle) {
        return bundle.getState() != Bundle.ACTIVE
                && imports(bundle, "org.apache.kafka.connect.")
                && !runsWorkers(bundle);
    }

    /** Its plugins are for its own workers, and may do what no caller of the API should. */
    private static boolean runsWorkers(Bundle bundle) {
        return imports(bundle, ConnectRuntime.class.getPackageName());
    }

    private static boolean imports(Bundle bundle, String packages) {
        return String.valueOf(bundle.getHeaders("").get(Constants.IMPORT_PACKAGE))
                .contains(packages);
    }

    @Override
    public @Nullable PluginBundle addingBundle(Bundle bundle, @Nullable BundleEvent event) {
        if (bundle.getBundleId() == 0
                || bundle.equals(runtime)
                || runsWorkers(bundle)
                || PluginBundle.manifests(bundle).isEmpty()) {
            return null;
        }
        PluginBundle found = PluginBundle.scan(bundle);
        if (!found.unusable().isEmpty()) {
            fail(bundle, String.join(", ", found.unusable()));
        }
        present.add(found);
        observers.forEach(observer -> observer.arrived(found));
        return found;
    }

    /** In the bundle's own name, so that its installation is rolled back. */
    private void fail(Bundle bundle, String what) {
        Health failed = Health.failed("Connect cannot load " + what + ". A plugin needs a public constructor with no "
                + "parameters, and its bundle must import the packages that it uses. server.log has the cause.");
        Dictionary<String, Object> sparesTheBroker = FrameworkUtil.asDictionary(Map.of(HealthCheck.RECOVERS, "true"));
        faults.put(bundle, bundle.getBundleContext().registerService(HealthCheck.class, () -> failed, sparesTheBroker));
    }

    @Override
    public void removedBundle(Bundle bundle, @Nullable BundleEvent event, PluginBundle leaving) {
        present.remove(leaving);
        observers.forEach(observer -> observer.leaving(leaving));
        Optional.ofNullable(faults.remove(bundle)).ifPresent(ServiceRegistration::unregister);
    }
}
