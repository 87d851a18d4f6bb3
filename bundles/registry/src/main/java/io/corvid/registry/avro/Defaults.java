package io.corvid.registry.avro;

import com.fasterxml.jackson.databind.JsonNode;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/**
 * Checks the defaults of one schema. Avro judges the simple values; its own descent into the others can take
 * exponential time, and never ends for a default that contains itself.
 */
final class Defaults {
    static final int STEPS = 1_000_000;

    private int steps;

    void check(Schema type) {
        if (type.getType() != Schema.Type.RECORD) {
            return;
        }
        for (Schema.Field field : type.getFields()) {
            Place place = Place.TOP.type(type.getName()).field(field.name());
            if (field.hasDefaultValue() && !fits(Accessor.defaultValue(field), field.schema(), place, 0)) {
                throw new SchemaFault(
                        place,
                        "the default is not a value of the type " + Wording.nameOf(field.schema())
                                + ". Change the default or the type.");
            }
        }
    }

    private boolean fits(@Nullable JsonNode value, Schema type, Place place, int depth) {
        steps++;
        if (steps > STEPS || depth > Allowance.DEPTH) {
            throw new SchemaFault(
                    place,
                    "the default contains itself, or is too large with the defaults of its "
                            + "own fields filled in. Use a simpler one, such as null.");
        }
        if (value == null) {
            return false;
        }
        return switch (type.getType()) {
            case ARRAY -> value.isArray() && allFit(value, type.getElementType(), place, depth + 1);
            case MAP -> value.isObject() && allFit(value, type.getValueType(), place, depth + 1);
            case RECORD -> value.isObject() && fieldsFit(value, type, place, depth + 1);
            case UNION -> fitsBranch(value, type, place, depth + 1);
            default -> type.isValidDefault(value);
        };
    }

    private boolean allFit(JsonNode values, Schema type, Place place, int depth) {
        for (JsonNode value : values) {
            if (!fits(value, type, place, depth)) {
                return false;
            }
        }
        return true;
    }

    private boolean fieldsFit(JsonNode object, Schema record, Place place, int depth) {
        for (Schema.Field field : record.getFields()) {
            JsonNode value = object.has(field.name()) ? object.get(field.name()) : Accessor.defaultValue(field);
            if (!fits(value, field.schema(), place, depth)) {
                return false;
            }
        }
        return true;
    }

    private boolean fitsBranch(JsonNode value, Schema union, Place place, int depth) {
        for (Schema branch : union.getTypes()) {
            if (fits(value, branch, place, depth)) {
                return true;
            }
        }
        return false;
    }
}
