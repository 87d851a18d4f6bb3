package io.corvid.api.http;

import io.corvid.api.health.Health;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Opens further ports, with TLS and logins as on the node's own. Routes with the property {@link HttpRoute#LISTENER}
 * answer there. A request that finds none waits for twenty seconds, and a route that leaves first finishes its calls,
 * so replacing its bundle fails no request. It is thread-safe.
 */
@ProviderType
public interface HttpListeners {
    /** A claim on a port. */
    @ProviderType
    interface Lease extends AutoCloseable {
        Health health();

        /** The port and its connections stay for twenty seconds, for whoever opens it with the same settings. */
        @Override
        void close();
    }

    /**
     * Opens {@code corvid.NAME.listener}.
     *
     * @param settings the keys under {@code corvid.NAME.} that {@code corvid.http.} has too
     * @param defaultAddress for when the key is not set. If that port is taken, the lease only says so
     * @throws RuntimeException with a message for the user, if a setting is wrong
     */
    Lease open(String name, Map<String, ?> settings, String defaultAddress);
}
