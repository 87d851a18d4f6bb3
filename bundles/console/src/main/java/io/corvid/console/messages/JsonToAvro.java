package io.corvid.console.messages;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.console.web.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Reads what {@link AvroToJson} writes. A union takes the first of its types that the value fits. */
final class JsonToAvro {
    private static final int MOST_STEPS = 2_000_000;
    private static final int MOST_DIGITS = 1000;

    /** The value does not fit. It is thrown for each type of a union that is tried, and so has no stack trace. */
    private static final class Misfit extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Misfit(String path, String why) {
            super(path + " " + why, null, false, false);
        }
    }

    private int steps;

    private JsonToAvro() {}

    static byte[] encode(Schema schema, JsonNode value) throws IOException {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new JsonToAvro().write(schema, value, "$", bytes);
            return bytes.toByteArray();
        } catch (Misfit e) {
            throw Problem.malformed("It does not fit the schema: " + e.getMessage() + ".");
        }
    }

    private void write(Schema schema, JsonNode value, String path, ByteArrayOutputStream bytes) throws IOException {
        if (++steps > MOST_STEPS) {
            throw Problem.malformed("It takes over " + MOST_STEPS + " steps to fit this to the schema.");
        }
        Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
        if (!hasKindOf(schema, value)) {
            throw new Misfit(path, "must be of the type " + schema.getName());
        }
        switch (schema.getType()) {
            case RECORD -> record(schema, value, path, bytes);
            case UNION -> union(schema, value, path, bytes);
            case ARRAY, MAP -> {
                if (!value.isEmpty()) {
                    out.writeLong(value.size());
                }
                for (int i = 0; i < value.size() && value.isArray(); i++) {
                    write(schema.getElementType(), value.get(i), path + "[" + i + "]", bytes);
                }
                for (Map.Entry<String, JsonNode> entry : value.properties()) {
                    out.writeString(entry.getKey());
                    write(schema.getValueType(), entry.getValue(), path + "." + entry.getKey(), bytes);
                }
                out.writeLong(0);
            }
            case BYTES, FIXED -> binary(schema, value, path, out);
            default -> scalar(schema, value, out);
        }
    }

    private static boolean hasKindOf(Schema schema, JsonNode value) {
        return switch (schema.getType()) {
            case RECORD, MAP -> value.isObject();
            case ARRAY -> value.isArray();
            case ENUM -> schema.hasEnumSymbol(value.textValue());
            case STRING -> value.isTextual();
            case INT -> value.isInt();
            case LONG -> value.isIntegralNumber() && value.canConvertToLong();
            case FLOAT, DOUBLE -> value.isNumber();
            case BOOLEAN -> value.isBoolean();
            case NULL -> value.isNull();
            case UNION, BYTES, FIXED -> true;
        };
    }

    private void record(Schema schema, JsonNode value, String path, ByteArrayOutputStream bytes) throws IOException {
        value.fieldNames().forEachRemaining(name -> {
            if (schema.getField(name) == null) {
                throw new Misfit(path + "." + name, "is no field of " + schema.getName());
            }
        });
        for (Schema.Field field : schema.getFields()) {
            if (value.has(field.name())) {
                write(field.schema(), value.get(field.name()), path + "." + field.name(), bytes);
            } else if (field.hasDefaultValue()) {
                new GenericDatumWriter<>(field.schema())
                        .write(
                                new GenericData().getDefaultValue(field),
                                EncoderFactory.get().directBinaryEncoder(bytes, null));
            } else {
                throw new Misfit(path + "." + field.name(), "is missing");
            }
        }
    }

    private void union(Schema schema, JsonNode value, String path, ByteArrayOutputStream bytes) throws IOException {
        Misfit last = new Misfit(path, "fits none of its types");
        for (int index = 0; index < schema.getTypes().size(); index++) {
            ByteArrayOutputStream attempt = new ByteArrayOutputStream();
            try {
                write(schema.getTypes().get(index), value, path, attempt);
                EncoderFactory.get().directBinaryEncoder(bytes, null).writeIndex(index);
                attempt.writeTo(bytes);
                return;
            } catch (Misfit e) {
                last = schema.getTypes().get(index).getType() == Schema.Type.NULL ? last : e;
            }
        }
        throw last;
    }

    private static void binary(Schema schema, JsonNode value, String path, Encoder out) throws IOException {
        boolean fixed = schema.getType() == Schema.Type.FIXED;
        byte[] content = schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
                ? decimal(schema, decimal, value, path)
                : base64(value, path);
        if (!fixed) {
            out.writeBytes(content);
        } else if (content.length == schema.getFixedSize()) {
            out.writeFixed(content);
        } else {
            throw new Misfit(path, "must have " + schema.getFixedSize() + " bytes");
        }
    }

    private static byte[] base64(JsonNode value, String path) {
        try {
            return Base64.getDecoder().decode(value.isTextual() ? value.textValue() : "?");
        } catch (IllegalArgumentException e) {
            throw new Misfit(path, "must be bytes in base 64");
        }
    }

    private static byte[] decimal(Schema schema, LogicalTypes.Decimal type, JsonNode value, String path) {
        Misfit misfit = new Misfit(
                path,
                "must be a number of " + type.getPrecision() + " digits, " + type.getScale()
                        + " of them after the point");
        if (!value.isNumber()
                || Math.abs((long) value.decimalValue().scale()) > MOST_DIGITS
                || type.getPrecision() > MOST_DIGITS) {
            throw misfit;
        }
        try {
            ByteBuffer unscaled = new Conversions.DecimalConversion().toBytes(value.decimalValue(), schema, type);
            byte[] content = new byte
                    [schema.getType() == Schema.Type.FIXED
                            ? Math.min(MOST_DIGITS, schema.getFixedSize())
                            : unscaled.remaining()];
            Arrays.fill(content, (byte) (value.decimalValue().signum() < 0 ? -1 : 0));
            unscaled.get(content, content.length - unscaled.remaining(), unscaled.remaining());
            return content;
        } catch (AvroRuntimeException e) {
            throw misfit;
        }
    }

    private static void scalar(Schema schema, JsonNode value, Encoder out) throws IOException {
        switch (schema.getType()) {
            case ENUM -> out.writeEnum(schema.getEnumOrdinal(value.textValue()));
            case STRING -> out.writeString(value.textValue());
            case INT, LONG -> out.writeLong(value.longValue());
            case FLOAT -> out.writeFloat(value.floatValue());
            case DOUBLE -> out.writeDouble(value.doubleValue());
            case BOOLEAN -> out.writeBoolean(value.booleanValue());
            default -> out.writeNull();
        }
    }
}
