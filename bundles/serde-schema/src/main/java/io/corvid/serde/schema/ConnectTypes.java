package io.corvid.serde.schema;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** What both schema languages need to know of Connect's types. */
final class ConnectTypes {
    /** The properties that keep in a schema what its language cannot say. Other converters know them too. */
    static final String TYPE = "connect.type";

    static final String NAME = "connect.name";
    static final String VERSION = "connect.version";
    static final String PARAMETERS = "connect.parameters";

    private ConnectTypes() {}

    /** A logical type's value as the number or the bytes that stand for it. */
    static Object stored(Schema schema, Object value) {
        return switch (requireNonNullElse(schema.name(), "")) {
            case Decimal.LOGICAL_NAME -> Decimal.fromLogical(schema, (BigDecimal) value);
            case Date.LOGICAL_NAME -> Date.fromLogical(schema, (java.util.Date) value);
            case Time.LOGICAL_NAME -> Time.fromLogical(schema, (java.util.Date) value);
            case Timestamp.LOGICAL_NAME -> Timestamp.fromLogical(schema, (java.util.Date) value);
            default -> value;
        };
    }

    static Object logical(Schema schema, Object stored) {
        return switch (requireNonNullElse(schema.name(), "")) {
            case Decimal.LOGICAL_NAME -> Decimal.toLogical(schema, (byte[]) stored);
            case Date.LOGICAL_NAME -> Date.toLogical(schema, (Integer) stored);
            case Time.LOGICAL_NAME -> Time.toLogical(schema, (Integer) stored);
            case Timestamp.LOGICAL_NAME -> Timestamp.toLogical(schema, (Long) stored);
            default -> stored;
        };
    }

    /** The null of an optional field stays, though the field may have a default. */
    static @Nullable Object fieldValue(Struct struct, Field field) {
        return field.schema().isOptional() ? struct.getWithoutDefault(field.name()) : struct.get(field.name());
    }

    /** Neither language has other maps, so the rest become arrays of entries. */
    static boolean hasTextKeys(Schema map) {
        return map.keySchema().type() == Schema.Type.STRING && !map.keySchema().isOptional();
    }

    /** Connect cannot build a schema whose default holds a struct: that would need the schema first. */
    static boolean takesDefault(Schema schema) {
        return switch (schema.type()) {
            case STRUCT -> false;
            case ARRAY -> takesDefault(schema.valueSchema());
            case MAP -> takesDefault(schema.keySchema()) && takesDefault(schema.valueSchema());
            default -> true;
        };
    }

    /** The version and the parameters, as properties. */
    static Map<String, Object> properties(Schema schema) {
        Map<String, Object> properties = new LinkedHashMap<>();
        if (schema.version() != null) {
            properties.put(VERSION, schema.version());
        }
        if (schema.parameters() != null && !schema.parameters().isEmpty()) {
            properties.put(PARAMETERS, schema.parameters());
        }
        return properties;
    }

    static void restore(SchemaBuilder builder, @Nullable Object version, @Nullable Object parameters) {
        if (version instanceof Integer number && builder.version() == null) {
            builder.version(number);
        }
        if (parameters instanceof Map<?, ?> map) {
            map.forEach((name, value) -> builder.parameter(name.toString(), value.toString()));
        }
    }
}
