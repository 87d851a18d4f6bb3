package io.corvid.api.health;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A bundle's part in {@code /health/ready} and {@code corvid status}. Publish it as a service; it is listed under its
 * bundle's name. A bundle that starts in the background needs one: an installation waits for it, and is rolled back
 * if it fails.
 *
 * <p>Calls come often, one at a time, and never on a network thread. A check that throws, or takes over two seconds,
 * counts as failed.
 */
@ConsumerType
public interface HealthCheck {
    /**
     * The optional service property that, if {@code true}, lets the node start though this check of a feature fails.
     * The node is not ready until the bundle has recovered, and a change that makes it fail is still rolled back.
     */
    String RECOVERS = "corvid.health.recovers";

    /** Returns the present state without waiting for anything. */
    Health check();
}
