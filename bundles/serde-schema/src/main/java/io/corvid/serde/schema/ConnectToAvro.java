package io.corvid.serde.schema;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Connect's schemas and values as Avro's. */
final class ConnectToAvro {
    static final String PRECISION = "connect.decimal.precision";

    /** As in the subjects that other converters have filled, with which new versions must be compatible. */
    static final String UNNAMED = "io.confluent.connect.avro.ConnectDefault";

    private static final int USUAL_PRECISION = 64;
    private static final org.apache.avro.Schema NULL = org.apache.avro.Schema.create(org.apache.avro.Schema.Type.NULL);
    private static final Map<Schema.Type, org.apache.avro.Schema.Type> SCALARS = Map.of(
            Schema.Type.INT8, org.apache.avro.Schema.Type.INT,
            Schema.Type.INT16, org.apache.avro.Schema.Type.INT,
            Schema.Type.INT32, org.apache.avro.Schema.Type.INT,
            Schema.Type.INT64, org.apache.avro.Schema.Type.LONG,
            Schema.Type.FLOAT32, org.apache.avro.Schema.Type.FLOAT,
            Schema.Type.FLOAT64, org.apache.avro.Schema.Type.DOUBLE,
            Schema.Type.BOOLEAN, org.apache.avro.Schema.Type.BOOLEAN,
            Schema.Type.STRING, org.apache.avro.Schema.Type.STRING,
            Schema.Type.BYTES, org.apache.avro.Schema.Type.BYTES);

    private final Map<String, org.apache.avro.Schema> records = new HashMap<>();
    private int unnamed;

    private ConnectToAvro() {}

    /** It is never optional itself, since a null is written as no value at all. */
    static org.apache.avro.Schema schema(Schema schema) {
        try {
            return new ConnectToAvro().required(schema);
        } catch (AvroRuntimeException | IllegalArgumentException e) {
            throw new DataException(
                    "Avro cannot express this schema (" + e.getMessage()
                            + "). Change it with a transformation, or set schema.type=json",
                    e);
        }
    }

    /** A default belongs to a union's first branch. */
    private org.apache.avro.Schema nested(Schema schema) {
        org.apache.avro.Schema required = required(schema);
        if (!schema.isOptional()) {
            return required;
        }
        return org.apache.avro.Schema.createUnion(
                hasDefault(schema) ? List.of(required, NULL) : List.of(NULL, required));
    }

    private org.apache.avro.Schema required(Schema schema) {
        org.apache.avro.Schema avro = switch (schema.type()) {
            case STRUCT -> record(schema.name(), schema.doc(), schema.fields());
            case ARRAY -> org.apache.avro.Schema.createArray(nested(schema.valueSchema()));
            case MAP -> map(schema);
            default -> scalar(schema);
        };
        ConnectTypes.properties(schema).forEach(avro::addProp);
        if (schema.name() != null) {
            avro.addProp(ConnectTypes.NAME, schema.name());
        }
        if (avro.getType() == org.apache.avro.Schema.Type.RECORD
                && !records.computeIfAbsent(avro.getFullName(), name -> avro).equals(avro)) {
            throw new AvroRuntimeException("two different structs are named " + avro.getFullName());
        }
        return avro;
    }

    private org.apache.avro.Schema map(Schema schema) {
        if (ConnectTypes.hasTextKeys(schema)) {
            return org.apache.avro.Schema.createMap(nested(schema.valueSchema()));
        }
        org.apache.avro.Schema entries = org.apache.avro.Schema.createArray(record(
                null,
                null,
                List.of(new Field("key", 0, schema.keySchema()), new Field("value", 1, schema.valueSchema()))));
        entries.addProp(ConnectTypes.TYPE, "map");
        return entries;
    }

    private org.apache.avro.Schema record(@Nullable String name, @Nullable String doc, List<Field> fields) {
        String fullName = name != null ? name : UNNAMED + (++unnamed == 1 ? "" : unnamed);
        return org.apache.avro.Schema.createRecord(
                fullName, doc, null, false, fields.stream().map(this::field).toList());
    }

    private org.apache.avro.Schema.Field field(Field field) {
        Schema schema = field.schema();
        org.apache.avro.Schema avro = nested(schema);
        Object otherwise = schema.isOptional() ? JsonProperties.NULL_VALUE : null;
        return new org.apache.avro.Schema.Field(
                field.name(),
                avro,
                schema.type() == Schema.Type.STRUCT ? null : schema.doc(),
                hasDefault(schema) ? asDefault(value(schema, avro, schema.defaultValue())) : otherwise);
    }

    private static boolean hasDefault(Schema schema) {
        return schema.defaultValue() != null && ConnectTypes.takesDefault(schema);
    }

    private static Object asDefault(@Nullable Object datum) {
        Map<Object, Object> members = new LinkedHashMap<>();
        if (datum instanceof GenericRecord entry) {
            entry.getSchema()
                    .getFields()
                    .forEach(field -> members.put(field.name(), asDefault(entry.get(field.pos()))));
            return members;
        }
        if (datum instanceof Map<?, ?> map) {
            map.forEach((key, value) -> members.put(key, asDefault(value)));
            return members;
        }
        if (datum instanceof List<?> items) {
            return items.stream().map(ConnectToAvro::asDefault).toList();
        }
        return datum instanceof ByteBuffer
                ? AvroCodec.raw(datum)
                : requireNonNullElse(datum, JsonProperties.NULL_VALUE);
    }

    private static org.apache.avro.Schema scalar(Schema schema) {
        org.apache.avro.Schema avro = org.apache.avro.Schema.create(SCALARS.get(schema.type()));
        if (schema.type() == Schema.Type.INT8 || schema.type() == Schema.Type.INT16) {
            avro.addProp(ConnectTypes.TYPE, schema.type().getName());
        }
        return switch (requireNonNullElse(schema.name(), "")) {
            case Decimal.LOGICAL_NAME -> {
                int scale = Integer.parseInt(schema.parameters().get(Decimal.SCALE_FIELD));
                int precision = Integer.parseInt(schema.parameters().getOrDefault(PRECISION, "" + USUAL_PRECISION));
                // Databases have scales that Avro's decimal lacks. The parameters still carry them.
                yield scale < 0 || scale > precision
                        ? avro
                        : LogicalTypes.decimal(precision, scale).addToSchema(avro);
            }
            case Date.LOGICAL_NAME -> LogicalTypes.date().addToSchema(avro);
            case Time.LOGICAL_NAME -> LogicalTypes.timeMillis().addToSchema(avro);
            case Timestamp.LOGICAL_NAME -> LogicalTypes.timestampMillis().addToSchema(avro);
            default -> avro;
        };
    }

    static @Nullable Object value(Schema schema, org.apache.avro.Schema declared, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        org.apache.avro.Schema avro =
                declared.isUnion() ? declared.getTypes().get(hasDefault(schema) ? 0 : 1) : declared;
        return switch (schema.type()) {
            case STRUCT -> {
                GenericRecord record = new GenericData.Record(avro);
                for (Field field : schema.fields()) {
                    put(record, field.index(), field.schema(), ConnectTypes.fieldValue((Struct) value, field));
                }
                yield record;
            }
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .map(item -> value(schema.valueSchema(), avro.getElementType(), item))
                                .toList();
            case MAP -> mapValue(schema, avro, (Map<?, ?>) value);
            case INT8, INT16 -> ((Number) value).intValue();
            default -> {
                Object stored = ConnectTypes.stored(schema, value);
                yield stored instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : stored;
            }
        };
    }

    private static Object mapValue(Schema schema, org.apache.avro.Schema avro, Map<?, ?> map) {
        if (avro.getType() == org.apache.avro.Schema.Type.MAP) {
            Map<Object, @Nullable Object> values = new LinkedHashMap<>();
            map.forEach((key, value) -> values.put(key, value(schema.valueSchema(), avro.getValueType(), value)));
            return values;
        }
        List<GenericRecord> entries = new ArrayList<>();
        map.forEach((key, value) -> {
            GenericRecord entry = new GenericData.Record(avro.getElementType());
            put(entry, 0, schema.keySchema(), key);
            put(entry, 1, schema.valueSchema(), value);
            entries.add(entry);
        });
        return entries;
    }

    private static void put(GenericRecord record, int index, Schema schema, @Nullable Object value) {
        record.put(
                index, value(schema, record.getSchema().getFields().get(index).schema(), value));
    }
}
