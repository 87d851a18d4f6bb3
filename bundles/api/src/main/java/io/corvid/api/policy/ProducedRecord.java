package io.corvid.api.policy;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** A record on its way to the log. It and its read-only buffers are valid only during the call that was given it. */
@ProviderType
public interface ProducedRecord {
    String topic();

    /** The bytes from the buffer's position to its limit, or null if it has no key. */
    @Nullable
    ByteBuffer key();

    /** The bytes from the buffer's position to its limit, or null for a tombstone. */
    @Nullable
    ByteBuffer value();

    /** The value of the last header of this name, or null. The next call may reuse the buffer. */
    @Nullable
    ByteBuffer header(String name);

    /** The options that {@code corvid policy set} was given for the topic. */
    Map<String, String> options();

    /** When its request reached the node, by {@link System#nanoTime}. It is the same each time that it is shown. */
    long receivedNanos();

    /** Makes one, as a policy's tests need. */
    static ProducedRecord of(
            String topic,
            byte @Nullable [] key,
            byte @Nullable [] value,
            Map<String, byte[]> headers,
            Map<String, String> options) {
        return new PlainRecord(topic, key, value, headers, options);
    }
}
