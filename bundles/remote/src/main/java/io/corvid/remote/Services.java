package io.corvid.remote;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;

/** What one link has published, at most one of each type. It is thread-safe. */
final class Services {
    private final BundleContext context;
    private final Map<Class<?>, ServiceRegistration<?>> published = new ConcurrentHashMap<>();
    private volatile boolean closed;

    Services(BundleContext context) {
        this.context = context;
    }

    static boolean isInstalled(String name, BundleContext context) {
        return Stream.of(context.getBundles())
                .anyMatch(bundle -> name.equals(bundle.getSymbolicName()) && bundle.getState() != Bundle.UNINSTALLED);
    }

    boolean isInstalled(String bundle) {
        return isInstalled(bundle, context);
    }

    boolean has(Class<?> type) {
        return published.containsKey(type);
    }

    /** Returns when the components that waited for it have been activated. One thread at a time may call it. */
    <T> void publish(Class<T> type, T service) {
        if (!closed && !has(type)) {
            published.put(type, context.registerService(type, service, null));
            if (closed) {
                withdraw(type);
            }
        }
    }

    void withdraw(Class<?> type) {
        Optional.ofNullable(published.remove(type)).ifPresent(ServiceRegistration::unregister);
    }

    void close() {
        closed = true;
        Set.copyOf(published.keySet()).forEach(this::withdraw);
    }
}
