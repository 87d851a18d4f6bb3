package io.corvid.registry.format;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Checks the payloads of records against one schema. Calls overlap, and take bounded time, stack and memory. */
public interface PayloadValidator {
    /**
     * Reads from {@code start} to the buffer's limit, and leaves its position alone. It may be read-only or direct.
     *
     * @return null if the payload is valid, or else where and how it is not, quoting none of its values
     */
    @Nullable
    String faultIn(ByteBuffer payload, int start);
}
