package io.corvid.transfer.guard;

import io.corvid.registry.model.SchemaId;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Finds what in a record may name a schema. Binary data can look like any number of ids. */
public final class SchemaIds {
    private SchemaIds() {}

    public static void find(
            byte @Nullable [] key, byte @Nullable [] value, Iterable<Header> headers, Consumer<SchemaId> found) {
        note(key, found);
        note(value, found);
        for (Header header : headers) {
            if (header.key().endsWith("_schema_id")) {
                note(header.value(), found);
            }
        }
    }

    private static void note(byte @Nullable [] bytes, Consumer<SchemaId> found) {
        if (bytes != null && SchemaId.lengthIn(ByteBuffer.wrap(bytes)) > 0) {
            found.accept(SchemaId.in(ByteBuffer.wrap(bytes)));
        }
    }
}
