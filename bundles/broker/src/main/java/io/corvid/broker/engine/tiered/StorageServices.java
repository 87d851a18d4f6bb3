package io.corvid.broker.engine.tiered;

import io.corvid.kafka.tiered.DelegatingStorageManager;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.server.log.remote.storage.RemoteStorageException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager;
import org.osgi.framework.BundleContext;
import org.osgi.util.tracker.ServiceTracker;

/** The {@link RemoteStorageManager} that one of the node's bundles publishes. */
public final class StorageServices implements DelegatingStorageManager.Source, AutoCloseable {
    /** As long as a request waits for an authorizer that is being replaced. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ServiceTracker<RemoteStorageManager, RemoteStorageManager> tracker;

    public StorageServices(BundleContext context) {
        tracker = new ServiceTracker<>(context, RemoteStorageManager.class, null);
        tracker.open();
    }

    @Override
    public RemoteStorageManager await() throws RemoteStorageException {
        try {
            return Optional.ofNullable(tracker.waitForService(PATIENCE.toMillis()))
                    .orElseThrow(() -> new RemoteStorageException("No bundle serves tiered storage at present"));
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
    public void close() {
        tracker.close();
    }
}
