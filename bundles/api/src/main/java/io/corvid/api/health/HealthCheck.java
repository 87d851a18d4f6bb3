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
    /** Returns the present state without waiting for anything. */
    Health check();
}
