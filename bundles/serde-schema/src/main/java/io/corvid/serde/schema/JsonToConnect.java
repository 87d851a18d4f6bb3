package io.corvid.serde.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** JSON as Connect's values. No integer or decimal is rounded or cut to make it fit. */
final class JsonToConnect {
    /** A short exponent can stand for a number of any length. */
    private static final int LARGEST_EXPONENT = 1000;

    private JsonToConnect() {}

    /** With no schema it gives maps, lists and scalars. */
    static @Nullable Object value(@Nullable Schema schema, JsonNode json) {
        if (schema == null) {
            return untyped(json);
        }
        if (json.isMissingNode() && schema.defaultValue() != null) {
            return schema.defaultValue();
        }
        if (json.isMissingNode() || json.isNull()) {
            expect(schema.isOptional(), schema, json);
            return null;
        }
        return switch (schema.type()) {
            case STRUCT -> struct(schema, json);
            case ARRAY -> {
                expect(json.isArray(), schema, json);
                yield json.valueStream()
                        .map(item -> value(schema.valueSchema(), item))
                        .collect(Collectors.toCollection(ArrayList::new));
            }
            case MAP -> map(schema, json);
            default -> scalar(schema, json);
        };
    }

    /** Connect has decimals only with a schema. */
    private static @Nullable Object untyped(JsonNode json) {
        if (json.isObject()) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            json.forEachEntry((key, value) -> map.put(key, untyped(value)));
            return map;
        }
        if (json.isArray()) {
            return json.valueStream().map(JsonToConnect::untyped).collect(Collectors.toCollection(ArrayList::new));
        }
        if (json.isNumber()) {
            return scalar(json.isIntegralNumber() ? Schema.INT64_SCHEMA : Schema.FLOAT64_SCHEMA, json);
        }
        return json.isBoolean() ? (Object) json.booleanValue() : json.textValue();
    }

    private static Struct struct(Schema schema, JsonNode json) {
        expect(json.isObject(), schema, json);
        Struct struct = new Struct(schema);
        for (Field field : schema.fields()) {
            try {
                struct.put(field, value(field.schema(), json.path(field.name())));
            } catch (DataException e) {
                throw new DataException("in " + field.name() + ", " + e.getMessage(), e);
            }
        }
        return struct;
    }

    private static Object map(Schema schema, JsonNode json) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        if (ConnectTypes.hasTextKeys(schema)) {
            expect(json.isObject(), schema, json);
            json.forEachEntry((key, value) -> map.put(key, value(schema.valueSchema(), value)));
        } else {
            expect(json.isArray(), schema, json);
            json.forEach(entry -> map.put(
                    value(schema.keySchema(), entry.path("key")), value(schema.valueSchema(), entry.path("value"))));
        }
        return map;
    }

    private static Object scalar(Schema schema, JsonNode json) {
        if (schema.type() == Schema.Type.BOOLEAN) {
            expect(json.isBoolean(), schema, json);
            return json.booleanValue();
        }
        boolean isBytes = schema.type() == Schema.Type.BYTES && !Decimal.LOGICAL_NAME.equals(schema.name());
        if (isBytes || schema.type() == Schema.Type.STRING) {
            expect(json.isTextual(), schema, json);
            return isBytes ? Base64.getDecoder().decode(json.textValue()) : json.textValue();
        }
        expect(json.isNumber() && Math.abs((long) json.decimalValue().scale()) <= LARGEST_EXPONENT, schema, json);
        try {
            return number(schema, json.decimalValue());
        } catch (ArithmeticException e) {
            throw new DataException("a number does not fit " + schema, e);
        }
    }

    private static Object number(Schema schema, BigDecimal number) {
        return switch (schema.type()) {
            case INT8 -> number.byteValueExact();
            case INT16 -> number.shortValueExact();
            case INT32 -> ConnectTypes.logical(schema, number.intValueExact());
            case INT64 -> ConnectTypes.logical(schema, number.longValueExact());
            case FLOAT32 -> number.floatValue();
            case FLOAT64 -> number.doubleValue();
            default -> number.setScale(Integer.parseInt(schema.parameters().get(Decimal.SCALE_FIELD)));
        };
    }

    private static void expect(boolean fits, Schema schema, JsonNode json) {
        if (!fits) {
            String found =
                    json.isMissingNode() ? "nothing" : json.getNodeType().name().toLowerCase(Locale.ROOT);
            throw new DataException(
                    "it has " + found + " in place of " + schema.type().getName());
        }
    }
}
