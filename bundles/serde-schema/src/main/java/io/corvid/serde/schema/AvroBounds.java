package io.corvid.serde.schema;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.errors.SerializationException;

/**
 * Walks a datum before Avro's reader builds it. That reader follows any depth, and lets a few bytes declare millions of
 * empty values.
 */
final class AvroBounds {
    static final int DEEPEST = 500;
    private static final int FREE_VALUES = 100_000;
    private static final int VALUES_PER_BYTE = 8;

    private final BinaryDecoder in;
    private final long mostValues;
    private long values;

    private AvroBounds(ByteBuffer datum) {
        in = DecoderFactory.get()
                .binaryDecoder(datum.array(), datum.arrayOffset() + datum.position(), datum.remaining(), null);
        mostValues = FREE_VALUES + (long) VALUES_PER_BYTE * datum.remaining();
    }

    static void check(Schema schema, ByteBuffer datum) throws IOException {
        AvroBounds walk = new AvroBounds(datum);
        try {
            walk.skip(schema, 0);
        } catch (EOFException e) {
            throw new SerializationException("it ends before its schema does", e);
        }
        if (!walk.in.isEnd()) {
            throw new SerializationException("it goes on after its schema ends");
        }
    }

    private void skip(Schema schema, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new SerializationException("it is nested more than " + DEEPEST + " deep");
        }
        if (++values > mostValues) {
            throw new SerializationException("it declares more than " + mostValues + " values, too many for its size");
        }
        switch (schema.getType()) {
            case RECORD -> {
                for (Schema.Field field : schema.getFields()) {
                    skip(field.schema(), depth + 1);
                }
            }
            case ARRAY -> skipItems(schema.getElementType(), false, depth + 1);
            case MAP -> skipItems(schema.getValueType(), true, depth + 1);
            case UNION -> skip(chosen(schema.getTypes()), depth);
            case ENUM -> chosen(schema.getEnumSymbols());
            default -> skipScalar(schema);
        }
    }

    private void skipScalar(Schema schema) throws IOException {
        switch (schema.getType()) {
            case STRING, BYTES -> skipBytes(in.readLong());
            case FIXED -> skipBytes(schema.getFixedSize());
            case INT -> in.readInt();
            case LONG -> in.readLong();
            case FLOAT -> in.readFloat();
            case DOUBLE -> in.readDouble();
            case BOOLEAN -> in.readBoolean();
            default -> in.readNull();
        }
    }

    private void skipItems(Schema item, boolean keyed, int depth) throws IOException {
        for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
            for (long i = 0; i < count; i++) {
                if (keyed) {
                    skipBytes(in.readLong());
                }
                skip(item, depth);
            }
        }
    }

    private void skipBytes(long length) throws IOException {
        if (length < 0 || length > Integer.MAX_VALUE) {
            throw new SerializationException("it declares a length of " + length);
        }
        in.skipFixed((int) length);
    }

    private <T> T chosen(List<T> choices) throws IOException {
        int index = in.readInt();
        if (index < 0 || index >= choices.size()) {
            throw new SerializationException("it has index " + index + " in a union or enum of " + choices.size());
        }
        return choices.get(index);
    }
}
