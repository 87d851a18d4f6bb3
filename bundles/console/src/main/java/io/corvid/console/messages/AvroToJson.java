package io.corvid.console.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Writes an Avro payload as plain JSON, as it reads. Avro's own reader would first build all that a hostile payload
 * claims to hold. Unions are not wrapped, decimals are numbers, and other bytes are in base 64.
 */
final class AvroToJson {
    private static final int DEEPEST = 200;
    private static final int LONGEST_DECIMAL = 512;

    private final ByteArrayInputStream bytes;
    private final Decoder in;
    private final JsonGenerator out;

    private AvroToJson(ByteArrayInputStream bytes, JsonGenerator out) {
        this.bytes = bytes;
        in = DecoderFactory.get().directBinaryDecoder(bytes, null);
        this.out = out;
    }

    /** Each value writes something, so the writer's limit also ends an array that claims endless items of no size. */
    static void write(Schema schema, byte[] payload, int start, JsonGenerator out) throws IOException {
        ByteArrayInputStream bytes = new ByteArrayInputStream(payload, start, payload.length - start);
        try {
            new AvroToJson(bytes, out).value(schema, 0);
        } catch (AvroRuntimeException | IndexOutOfBoundsException | UnsupportedOperationException e) {
            throw new IOException("it does not fit its schema", e);
        }
        if (bytes.available() > 0) {
            throw new IOException("it goes on after its schema's end");
        }
    }

    private void value(Schema schema, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new IOException("it is nested over " + DEEPEST + " deep");
        }
        switch (schema.getType()) {
            case RECORD -> {
                out.writeStartObject();
                for (Schema.Field field : schema.getFields()) {
                    out.writeFieldName(field.name());
                    value(field.schema(), depth + 1);
                }
                out.writeEndObject();
            }
            case ARRAY -> array(schema.getElementType(), depth + 1);
            case MAP -> map(schema.getValueType(), depth + 1);
            case UNION -> value(schema.getTypes().get(in.readIndex()), depth + 1);
            default -> scalar(schema);
        }
    }

    private void array(Schema items, int depth) throws IOException {
        out.writeStartArray();
        for (long left = blockSize(); left > 0; left = left == 1 ? blockSize() : left - 1) {
            value(items, depth);
        }
        out.writeEndArray();
    }

    private void map(Schema values, int depth) throws IOException {
        out.writeStartObject();
        for (long left = blockSize(); left > 0; left = left == 1 ? blockSize() : left - 1) {
            out.writeFieldName(new String(take(in.readLong()), UTF_8));
            value(values, depth);
        }
        out.writeEndObject();
    }

    /** A negative count is followed by the block's size in bytes. */
    private long blockSize() throws IOException {
        long count = in.readLong();
        if (count < 0) {
            in.readLong();
        }
        return Math.abs(count);
    }

    private void scalar(Schema schema) throws IOException {
        switch (schema.getType()) {
            case ENUM -> out.writeString(schema.getEnumSymbols().get(in.readEnum()));
            case STRING -> out.writeString(new String(take(in.readLong()), UTF_8));
            case BYTES -> binary(schema, take(in.readLong()));
            case FIXED -> binary(schema, take(schema.getFixedSize()));
            case INT -> out.writeNumber(in.readInt());
            case LONG -> out.writeNumber(in.readLong());
            case FLOAT -> out.writeNumber(in.readFloat());
            case DOUBLE -> out.writeNumber(in.readDouble());
            case BOOLEAN -> out.writeBoolean(in.readBoolean());
            default -> out.writeNull();
        }
    }

    private void binary(Schema schema, byte[] content) throws IOException {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
                && content.length > 0
                && content.length <= LONGEST_DECIMAL) {
            out.writeNumber(new BigDecimal(new BigInteger(content), decimal.getScale()));
        } else {
            out.writeBinary(content);
        }
    }

    private byte[] take(long count) throws IOException {
        if (count < 0 || count > bytes.available()) {
            throw new EOFException();
        }
        return bytes.readNBytes((int) count);
    }
}
