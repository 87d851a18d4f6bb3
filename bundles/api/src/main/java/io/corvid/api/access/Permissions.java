package io.corvid.api.access;

import java.net.InetAddress;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Tells a service that acts for a user what the node's own listeners would decide: by {@code super.users}, the chain,
 * and an authorizer in {@code authorizer.class.name}. It audits nothing. It is thread-safe, and calls may block.
 */
@ProviderType
public interface Permissions {
    /**
     * Returns a ruling for each resource, in order.
     *
     * @throws UndecidedException at once if an authorizer is missing: ask again for a while
     */
    List<Ruling> decide(
            String principal, InetAddress address, Operation operation, ResourceType type, List<String> resources)
            throws UndecidedException;
}
