package io.corvid.serde.schema;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns the payloads of one schema into values. Threads may share it. */
interface PayloadDecoder {
    /** The buffer has an array behind it. */
    @Nullable
    Object decode(ByteBuffer payload) throws IOException;
}
