package io.corvid.serde.schema;

import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.kafka.common.errors.SerializationException;

/** What names a record's schema on the wire: a magic byte, then a number or a GUID. */
sealed interface SchemaId {
    byte[] bytes();

    /** Where a registry serves the schema. */
    String path();

    static String header(String part) {
        return "__" + part + "_schema_id";
    }

    /** Moves the buffer past it. */
    static SchemaId read(ByteBuffer in) {
        int magic = in.hasRemaining() ? in.get() : -1;
        if (magic == 0 && in.remaining() >= Integer.BYTES) {
            return new Numbered(in.getInt());
        }
        if (magic == 1 && in.remaining() >= 2 * Long.BYTES) {
            return new Guid(new UUID(in.getLong(), in.getLong()));
        }
        throw new SerializationException("it carries no schema id. Was it written by another kind of serializer?");
    }

    record Numbered(int number) implements SchemaId {
        @Override
        public byte[] bytes() {
            return ByteBuffer.allocate(5).put((byte) 0).putInt(number).array();
        }

        @Override
        public String path() {
            return "/schemas/ids/" + number;
        }

        @Override
        public String toString() {
            return "schema " + number;
        }
    }

    record Guid(UUID guid) implements SchemaId {
        @Override
        public byte[] bytes() {
            return ByteBuffer.allocate(17)
                    .put((byte) 1)
                    .putLong(guid.getMostSignificantBits())
                    .putLong(guid.getLeastSignificantBits())
                    .array();
        }

        @Override
        public String path() {
            return "/schemas/guids/" + guid;
        }

        @Override
        public String toString() {
            return "schema " + guid;
        }
    }
}
