package io.corvid.api.cluster;

import java.io.IOException;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Small texts, such as policies, that live in the cluster's metadata. Every node has them before it serves a client,
 * and clients cannot change them. A name is lower-case letters, digits and dashes. It is thread-safe.
 */
@ProviderType
public interface Documents {
    /**
     * Returns the text as this node knows it, or nothing if none was ever written.
     *
     * @throws IOException if what is stored is damaged or of a later release
     */
    Optional<String> read(String name) throws IOException;

    /**
     * Replaces the text for the whole cluster in one step, and returns when this node's listeners have seen it.
     * Compressed, it may take one mebibyte.
     *
     * @throws java.io.InterruptedIOException if no controller answered in time, so that it may or may not be stored
     * @throws IOException if it was not stored
     */
    void write(String name, String text) throws IOException;

    /** The listener reads the text itself. */
    Watch watch(String name, Runnable listener);
}
