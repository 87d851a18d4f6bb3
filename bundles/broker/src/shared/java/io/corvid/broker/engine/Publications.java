package io.corvid.broker.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/**
 * The services of one run of the engine. Registering one activates the components that waited for it, which may be
 * strangers' and may hang, so it is done on a thread of its own.
 */
public final class Publications {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final BundleContext context;
    private final Map<ServiceRegistration<?>, Class<?>> registrations = new ConcurrentHashMap<>();
    private final Set<Thread> working = ConcurrentHashMap.newKeySet();
    private volatile long lastBegunNanos = System.nanoTime();

    public Publications(BundleContext context) {
        this.context = context;
    }

    <T> void publish(Class<T> type, T service, Map<String, Object> properties) {
        inBackground(() -> registrations.put(
                context.registerService(type, service, FrameworkUtil.asDictionary(properties)), type));
    }

    /** Whether the components that use them have been activated, or have had their time. */
    boolean areSettled() {
        return working.isEmpty() || System.nanoTime() - lastBegunNanos > PATIENCE.toNanos();
    }

    /** Returns when their users have let go of them. */
    void withdraw(Predicate<Class<?>> types) throws InterruptedException {
        awaitSettled();
        Map.copyOf(registrations).forEach((registration, type) -> {
            if (types.test(type)) {
                registrations.remove(registration);
                inBackground(registration::unregister);
            }
        });
        awaitSettled();
    }

    private void awaitSettled() throws InterruptedException {
        for (Thread thread : working) {
            NANOSECONDS.timedJoin(thread, lastBegunNanos + PATIENCE.toNanos() - System.nanoTime());
        }
        working.clear();
    }

    private void inBackground(Runnable work) {
        Runnable tracked = () -> {
            try {
                work.run();
            } finally {
                working.remove(Thread.currentThread());
            }
        };
        // It inherits nothing, or the sockets that those components open would count as the node's own.
        Thread thread = new Thread(null, tracked, "corvid-publish", 0, false);
        thread.setContextClassLoader(null);
        thread.setDaemon(true);
        lastBegunNanos = System.nanoTime();
        working.add(thread);
        thread.start();
    }
}
