package io.corvid.broker.engine.tiered;

import io.corvid.kafka.tiered.DelegatingStorageManager;
import java.time.Duration;
import org.apache.kafka.server.log.remote.storage.RemoteStorageException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager;
import org.osgi.framework.BundleContext;
import org.osgi.util.tracker.ServiceTracker;

/** The {@link RemoteStorageManager} that one of the node's bundles publishes. */
public final class StorageServices implements DelegatingStorageManager.Source, AutoCloseable {
    /** As long as a request waits for an authorizer that is being replaced. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ServiceTracker<RemoteStorageManager, RemoteStorageManager> tracker;

    /** The tracker counts each manager's coming and going. */
    private volatile int missedAt = Integer.MIN_VALUE;

    public StorageServices(BundleContext context) {
        tracker = new ServiceTracker<>(context, RemoteStorageManager.class, null);
        tracker.open();
    }

    @Override
    public RemoteStorageManager await() throws RemoteStorageException {
        try {
            RemoteStorageManager manager = tracker.waitForService(PATIENCE.toMillis());
            if (manager == null) {
                missedAt = tracker.getTrackingCount();
                throw new RemoteStorageException(NONE);
            }
            return manager;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RemoteStorageException("The wait for tiered storage was interrupted", e);
        }
    }

    @Override
    public boolean hasLeft(RemoteStorageManager manager) {
        return !tracker.getTracked().containsValue(manager);
    }

    @Override
    public boolean isOverdue() {
        return tracker.isEmpty() && missedAt == tracker.getTrackingCount();
    }

    @Override
    public void close() {
        tracker.close();
    }
}
