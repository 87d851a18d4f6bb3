package io.corvid.serde.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Connect's schemas as JSON Schemas, and its values as JSON. */
final class ConnectToJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private ConnectToJson() {}

    /** It is never optional itself, since a null is written as no value at all. */
    static ObjectNode schema(Schema schema) {
        ObjectNode json = switch (schema.type()) {
            case STRUCT -> object(schema.fields());
            case ARRAY -> typed("array").set("items", nested(schema.valueSchema()));
            case MAP -> map(schema).put(ConnectTypes.TYPE, "map");
            case BOOLEAN, STRING -> typed(schema.type().getName());
            case BYTES ->
                typed(Decimal.LOGICAL_NAME.equals(schema.name()) ? "number" : "string")
                        .put(ConnectTypes.TYPE, "bytes");
            case FLOAT32, FLOAT64 ->
                typed("number").put(ConnectTypes.TYPE, schema.type().getName());
            default -> typed("integer").put(ConnectTypes.TYPE, schema.type().getName());
        };
        if (schema.name() != null) {
            json.put("title", schema.name());
        }
        if (schema.doc() != null) {
            json.put("description", schema.doc());
        }
        ConnectTypes.properties(schema).forEach(json::putPOJO);
        return json;
    }

    private static ObjectNode nested(Schema schema) {
        ObjectNode json = schema(schema);
        if (schema.isOptional()) {
            json = NODES.objectNode()
                    .set("oneOf", NODES.arrayNode().add(typed("null")).add(json));
        }
        if (schema.defaultValue() != null && ConnectTypes.takesDefault(schema)) {
            json.set("default", value(schema, schema.defaultValue()));
        }
        return json;
    }

    /** Closed, since only then is a new optional field backward compatible. */
    private static ObjectNode object(List<Field> fields) {
        ObjectNode json = typed("object").put("additionalProperties", false);
        ObjectNode properties = json.putObject("properties");
        for (Field field : fields) {
            properties.set(field.name(), nested(field.schema()).put("connect.index", field.index()));
            if (!field.schema().isOptional() && field.schema().defaultValue() == null) {
                json.withArrayProperty("required").add(field.name());
            }
        }
        return json;
    }

    private static ObjectNode map(Schema schema) {
        return ConnectTypes.hasTextKeys(schema)
                ? typed("object").set("additionalProperties", nested(schema.valueSchema()))
                : typed("array")
                        .set(
                                "items",
                                object(List.of(
                                        new Field("key", 0, schema.keySchema()),
                                        new Field("value", 1, schema.valueSchema()))));
    }

    private static ObjectNode typed(String type) {
        return NODES.objectNode().put("type", type);
    }

    static JsonNode value(Schema schema, @Nullable Object value) {
        if (value == null) {
            return NODES.nullNode();
        }
        return switch (schema.type()) {
            case STRUCT -> {
                ObjectNode json = NODES.objectNode();
                for (Field field : schema.fields()) {
                    json.set(field.name(), value(field.schema(), ConnectTypes.fieldValue((Struct) value, field)));
                }
                yield json;
            }
            case ARRAY ->
                NODES.arrayNode()
                        .addAll(((List<?>) value)
                                .stream()
                                        .map(item -> value(schema.valueSchema(), item))
                                        .toList());
            case MAP -> mapValue(schema, (Map<?, ?>) value);
            case STRING -> NODES.textNode((String) value);
            case BOOLEAN -> NODES.booleanNode((Boolean) value);
            case BYTES ->
                value instanceof BigDecimal decimal
                        ? NODES.numberNode(decimal)
                        : NODES.textNode(Base64.getEncoder().encodeToString(AvroCodec.raw(value)));
            case FLOAT32, FLOAT64 -> finite((Number) value);
            default -> NODES.numberNode(((Number) ConnectTypes.stored(schema, value)).longValue());
        };
    }

    private static JsonNode finite(Number number) {
        if (!Double.isFinite(number.doubleValue())) {
            throw new DataException("JSON has no number " + number + ". Replace it, or set schema.type=avro");
        }
        return number instanceof Float single ? NODES.numberNode(single) : NODES.numberNode(number.doubleValue());
    }

    private static JsonNode mapValue(Schema schema, Map<?, ?> map) {
        if (ConnectTypes.hasTextKeys(schema)) {
            ObjectNode json = NODES.objectNode();
            map.forEach((key, value) -> json.set((String) key, value(schema.valueSchema(), value)));
            return json;
        }
        ArrayNode entries = NODES.arrayNode();
        map.forEach((key, value) -> entries.addObject()
                .<ObjectNode>set("key", value(schema.keySchema(), key))
                .set("value", value(schema.valueSchema(), value)));
        return entries;
    }
}
