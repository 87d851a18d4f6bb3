package io.corvid.broker.engine;

import io.corvid.api.health.Health;
import java.io.IOException;

/** A node's servers, from their assembly to their end. */
public interface Running extends AutoCloseable {
    /** Blocks until the node serves, which may need its peers. */
    void start() throws IOException;

    /** From another thread, makes a start that waits for its peers fail. */
    void abandonStart();

    /** Whether the start reads logs from disk, so that an interrupt could do the storage harm. */
    boolean isRecovering();

    /** What a start waits for, if not for its logs. */
    String awaited();

    Health health();

    String summary();

    /** Whether whoever can connect may do anything. */
    boolean isOpen();

    /** It is called each second while the node serves. */
    void tend();

    boolean hasShutItselfDown();

    @Override
    void close();
}
