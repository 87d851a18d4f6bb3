package io.corvid.api.access;

import java.util.List;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/** The node's authorizers at one moment. It is thread-safe. */
@ProviderType
public interface Chain extends AutoCloseable {
    /** The symbolic names of the bundles whose authorizers are present or required. With none, the node is open. */
    Set<String> names();

    /** Whether every required authorizer is present and answers. Until then, let requests wait. */
    boolean isComplete();

    /** Whether {@link #decide} may wait for a stranger's code, and so must not be called on an event loop. */
    boolean mayBlock();

    /**
     * Returns a ruling for each request, in order.
     *
     * @param ignored the names of authorizers that are not asked
     * @throws UndecidedException if an authorizer is missing or hangs
     */
    List<Ruling> decide(List<AccessRequest> requests, Set<String> ignored) throws UndecidedException;

    /** Call once for each {@link AccessControl#hold}. */
    @Override
    void close();
}
