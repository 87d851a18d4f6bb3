package io.corvid.api.access;

import org.osgi.annotation.versioning.ProviderType;

/** The node's authorizers, for the bundles that enforce what they decide. The platform publishes it. */
@ProviderType
public interface AccessControl {
    /**
     * Returns the chain as it is now, without waiting. A replacement of one of its authorizers waits a moment for it to
     * be closed, so hold it for one request only.
     */
    Chain hold();
}
