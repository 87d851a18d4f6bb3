package io.corvid.api.cluster;

import org.osgi.annotation.versioning.ProviderType;

/**
 * A listener's subscription. The listener is first called by the method that subscribes it, with the present value.
 * Later calls come one at a time on a thread of its own, and skip values that are already outdated.
 */
@ProviderType
public interface Watch extends AutoCloseable {
    @Override
    void close();
}
