package io.corvid.serde.schema;

import java.io.IOException;

/** Turns values into the payloads of one schema. Threads may share it. */
interface PayloadEncoder {
    byte[] encode(Object value) throws IOException;
}
