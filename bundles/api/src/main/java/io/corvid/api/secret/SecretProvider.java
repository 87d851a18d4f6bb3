package io.corvid.api.secret;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Resolves the placeholders {@code ${NAME:reference}} in a node's settings. Publish it as a service with the
 * {@value #NAME} property. Bundles that declare one start before all others.
 *
 * <p>Calls may overlap, and have threads of their own, so they may block. After 30 seconds one is interrupted, and the
 * provider counts as unavailable.
 */
@ConsumerType
public interface SecretProvider {
    /** The service property that holds the name, in lower case. When two services claim one, the older keeps it. */
    String NAME = "corvid.secret.provider";

    /**
     * Returns the secret as it is now.
     *
     * @throws SecretUnavailableException if a later call may succeed: a start then waits, and a running node goes on
     * with the value that it last got
     * @throws IOException with the cause and the remedy, for the user, and never with a secret
     */
    String resolve(String reference) throws IOException;
}
