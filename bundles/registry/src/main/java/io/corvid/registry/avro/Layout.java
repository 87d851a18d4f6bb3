package io.corvid.registry.avro;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** How the values of a type lie in Avro's binary encoding. It does not change once {@link #of} has returned. */
final class Layout {
    // Numbers and not an enum, which would cost the validator's switch two more loads for each value.
    static final int FIXED = 0;
    static final int INT = 1;
    static final int LONG = 2;
    static final int SIZED = 3;
    static final int ENUM = 4;
    static final int UNION = 5;
    static final int RECORD = 6;
    static final int ARRAY = 7;
    static final int MAP = 8;
    static final int PAYLOAD = 9;

    int kind;

    /** The bytes of a fixed value, or the symbols of an enum. */
    int size;

    /** If it takes no bytes, how many values a reader makes of it, up to the largest int. Otherwise 0. */
    int emptyValues;

    /** A union's branches, a record's fields that take bytes, a map's key and value, or else the one type within. */
    Layout[] parts = {};

    String name = "";
    List<String> fieldNames = List.of();

    private Layout(int kind, int size) {
        this.kind = kind;
        this.size = size;
        this.emptyValues = kind == FIXED && size == 0 ? 1 : 0;
    }

    static Layout of(Schema schema) {
        return container(PAYLOAD, List.of(schema), new HashMap<>());
    }

    private static Layout of(Schema type, Map<String, Layout> records) {
        return switch (type.getType()) {
            case NULL, BOOLEAN, FLOAT, DOUBLE, FIXED -> new Layout(FIXED, width(type));
            case INT -> new Layout(INT, 0);
            case LONG -> new Layout(LONG, 0);
            case STRING, BYTES -> new Layout(SIZED, 0);
            case ENUM -> new Layout(ENUM, type.getEnumSymbols().size());
            case UNION -> container(UNION, type.getTypes(), records);
            case ARRAY -> container(ARRAY, List.of(type.getElementType()), records);
            case MAP -> container(MAP, List.of(Schema.create(Schema.Type.STRING), type.getValueType()), records);
            case RECORD -> record(type, records);
        };
    }

    private static int width(Schema type) {
        return switch (type.getType()) {
            case NULL -> 0;
            case BOOLEAN -> 1;
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            default -> type.getFixedSize();
        };
    }

    private static Layout container(int kind, List<Schema> types, Map<String, Layout> records) {
        var layout = new Layout(kind, 0);
        layout.parts = new Layout[types.size()];
        for (int i = 0; i < types.size(); i++) {
            layout.parts[i] = of(types.get(i), records);
        }
        return layout;
    }

    private static Layout record(Schema type, Map<String, Layout> records) {
        var layout = new Layout(RECORD, 0);
        Layout known = records.putIfAbsent(type.getFullName(), layout);
        if (known != null) {
            return known;
        }
        List<Layout> parts = new ArrayList<>();
        List<String> names = new ArrayList<>();
        long emptyValues = 1;
        for (Schema.Field field : type.getFields()) {
            Layout part = of(field.schema(), records);
            emptyValues += part.emptyValues;
            // Without the empty fields, the time that a check takes follows the payload's size.
            if (part.emptyValues == 0) {
                parts.add(part);
                names.add(field.name());
            }
        }
        layout.name = type.getName();
        layout.parts = parts.toArray(Layout[]::new);
        layout.fieldNames = List.copyOf(names);
        if (parts.isEmpty()) {
            layout.kind = FIXED;
            layout.emptyValues = (int) Math.min(emptyValues, Integer.MAX_VALUE);
        }
        return layout;
    }
}
