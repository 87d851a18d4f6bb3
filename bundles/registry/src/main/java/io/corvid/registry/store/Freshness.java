package io.corvid.registry.store;

import java.util.concurrent.CompletableFuture;

/** How far a catalog is behind its cluster. It is thread-safe, and no method waits. */
public interface Freshness {
    /** Whether the catalog has every change that was acknowledged, on any node, by this {@link System#nanoTime}. */
    boolean knowsAllUntil(long nanos);

    /**
     * Completes with true when the catalog has every change that was acknowledged before the call, and with false if
     * the cluster does not let it.
     */
    CompletableFuture<Boolean> catchUp();
}
