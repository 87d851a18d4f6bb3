package io.corvid.serde.schema;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Avro's schemas and generic values as Connect's. A union of several types is a struct with a field for each. */
final class AvroToConnect {
    /** Each use of a named type is a schema of its own in Connect, so a short text can stand for very many. */
    static final int MOST_TYPES = 100_000;

    private static final Map<org.apache.avro.Schema.Type, Schema.Type> SCALARS = Map.of(
            org.apache.avro.Schema.Type.INT, Schema.Type.INT32,
            org.apache.avro.Schema.Type.LONG, Schema.Type.INT64,
            org.apache.avro.Schema.Type.FLOAT, Schema.Type.FLOAT32,
            org.apache.avro.Schema.Type.DOUBLE, Schema.Type.FLOAT64,
            org.apache.avro.Schema.Type.BOOLEAN, Schema.Type.BOOLEAN,
            org.apache.avro.Schema.Type.BYTES, Schema.Type.BYTES,
            org.apache.avro.Schema.Type.FIXED, Schema.Type.BYTES);

    private final GenericData defaults = new GenericData();
    private final Set<String> enclosing = new HashSet<>();
    private int types;

    private AvroToConnect() {}

    static Schema schema(org.apache.avro.Schema avro) {
        return new AvroToConnect().builder(avro).build();
    }

    private SchemaBuilder builder(org.apache.avro.Schema avro) {
        if (++types > MOST_TYPES || enclosing.size() > AvroBounds.DEEPEST) {
            throw new DataException(
                    "its schema expands to more than " + MOST_TYPES + " types or " + AvroBounds.DEEPEST + " levels");
        }
        SchemaBuilder builder = switch (avro.getType()) {
            case UNION -> union(avro);
            case RECORD -> struct(avro);
            case ARRAY -> array(avro);
            case MAP ->
                SchemaBuilder.map(
                        Schema.STRING_SCHEMA, builder(avro.getValueType()).build());
            default -> scalar(avro);
        };
        if (builder.name() == null && avro.getProp(ConnectTypes.NAME) != null) {
            builder.name(avro.getProp(ConnectTypes.NAME));
        }
        ConnectTypes.restore(
                builder, avro.getObjectProp(ConnectTypes.VERSION), avro.getObjectProp(ConnectTypes.PARAMETERS));
        return avro.isNullable() ? builder.optional() : builder;
    }

    private SchemaBuilder union(org.apache.avro.Schema avro) {
        List<org.apache.avro.Schema> branches = branches(avro);
        if (branches.size() == 1) {
            return builder(branches.get(0));
        }
        SchemaBuilder struct = SchemaBuilder.struct();
        branches.forEach(branch ->
                struct.field(fieldName(avro, branch), builder(branch).optional().build()));
        return struct;
    }

    private static List<org.apache.avro.Schema> branches(org.apache.avro.Schema union) {
        return union.getTypes().stream()
                .filter(branch -> branch.getType() != org.apache.avro.Schema.Type.NULL)
                .toList();
    }

    private static String fieldName(org.apache.avro.Schema union, org.apache.avro.Schema branch) {
        boolean shared = union.getTypes().stream()
                        .filter(each -> each.getName().equals(branch.getName()))
                        .count()
                > 1;
        return shared ? branch.getFullName().replace('.', '_') : branch.getName();
    }

    private SchemaBuilder array(org.apache.avro.Schema avro) {
        Schema item = builder(avro.getElementType()).build();
        return "map".equals(avro.getProp(ConnectTypes.TYPE))
                ? SchemaBuilder.map(
                        item.field("key").schema(), item.field("value").schema())
                : SchemaBuilder.array(item);
    }

    private SchemaBuilder struct(org.apache.avro.Schema avro) {
        String name = avro.getFullName();
        if (!enclosing.add(name)) {
            throw new DataException("its type " + name + " contains itself, which Connect's schemas cannot");
        }
        SchemaBuilder struct = SchemaBuilder.struct().doc(avro.getDoc());
        if (!name.startsWith(ConnectToAvro.UNNAMED)) {
            struct.name(name);
        }
        for (org.apache.avro.Schema.Field field : avro.getFields()) {
            SchemaBuilder builder = builder(field.schema());
            if (builder.doc() == null) {
                builder.doc(field.doc());
            }
            if (field.hasDefaultValue() && ConnectTypes.takesDefault(builder)) {
                defaultOf(field).ifPresent(datum -> builder.defaultValue(value(field.schema(), builder, datum)));
            }
            struct.field(field.name(), builder.build());
        }
        enclosing.remove(name);
        return struct;
    }

    /** Old registries took defaults that do not fit their type. No record depends on one. */
    private Optional<Object> defaultOf(org.apache.avro.Schema.Field field) {
        try {
            return Optional.ofNullable(defaults.getDefaultValue(field));
        } catch (org.apache.avro.AvroRuntimeException e) {
            return Optional.empty();
        }
    }

    private static SchemaBuilder scalar(org.apache.avro.Schema avro) {
        LogicalType logical = avro.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            SchemaBuilder builder = Decimal.builder(decimal.getScale());
            boolean fromConnect = avro.getObjectProp(ConnectTypes.PARAMETERS) != null;
            return fromConnect ? builder : builder.parameter(ConnectToAvro.PRECISION, "" + decimal.getPrecision());
        }
        return switch (logical != null ? logical.getName() : requireNonNullElse(avro.getProp(ConnectTypes.TYPE), "")) {
            case "date" -> Date.builder();
            case "time-millis" -> Time.builder();
            case "timestamp-millis" -> Timestamp.builder();
            case "int8" -> SchemaBuilder.int8();
            case "int16" -> SchemaBuilder.int16();
            default -> SchemaBuilder.type(SCALARS.getOrDefault(avro.getType(), Schema.Type.STRING));
        };
    }

    static @Nullable Object value(org.apache.avro.Schema avro, Schema schema, @Nullable Object datum) {
        if (datum == null) {
            return null;
        }
        if (avro.isUnion()) {
            return unionValue(avro, schema, datum);
        }
        return switch (schema.type()) {
            case STRUCT -> {
                Struct struct = new Struct(schema);
                schema.fields()
                        .forEach(field ->
                                struct.put(field, member((GenericRecord) datum, field.name(), field.schema())));
                yield struct;
            }
            case ARRAY ->
                ((List<?>) datum)
                        .stream()
                                .map(item -> value(avro.getElementType(), schema.valueSchema(), item))
                                .collect(Collectors.toCollection(ArrayList::new));
            case MAP -> mapValue(avro, schema, datum);
            case STRING -> datum.toString();
            case INT8 -> ((Number) datum).byteValue();
            case INT16 -> ((Number) datum).shortValue();
            case BYTES ->
                ConnectTypes.logical(
                        schema, datum instanceof GenericFixed fixed ? fixed.bytes() : AvroCodec.raw(datum));
            default -> ConnectTypes.logical(schema, datum);
        };
    }

    private static @Nullable Object unionValue(org.apache.avro.Schema union, Schema schema, Object datum) {
        List<org.apache.avro.Schema> branches = branches(union);
        if (branches.size() == 1) {
            return value(branches.get(0), schema, datum);
        }
        org.apache.avro.Schema branch = union.getTypes().get(GenericData.get().resolveUnion(union, datum));
        Field field = schema.fields().get(branches.indexOf(branch));
        return new Struct(schema).put(field, value(branch, field.schema(), datum));
    }

    private static Object mapValue(org.apache.avro.Schema avro, Schema schema, Object datum) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        if (datum instanceof Map<?, ?> values) {
            values.forEach(
                    (key, value) -> map.put(key.toString(), value(avro.getValueType(), schema.valueSchema(), value)));
        } else {
            for (Object item : (List<?>) datum) {
                GenericRecord entry = (GenericRecord) item;
                map.put(member(entry, "key", schema.keySchema()), member(entry, "value", schema.valueSchema()));
            }
        }
        return map;
    }

    private static @Nullable Object member(GenericRecord record, String name, Schema schema) {
        return value(record.getSchema().getField(name).schema(), schema, record.get(name));
    }
}
