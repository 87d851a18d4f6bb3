package io.corvid.registry.json;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONObject;

/** The values of the keyword {@code type}. */
enum JsonType {
    NULL,
    BOOLEAN,
    INTEGER,
    NUMBER,
    STRING,
    ARRAY,
    OBJECT;

    static final Set<JsonType> ALL = Collections.unmodifiableSet(EnumSet.allOf(JsonType.class));

    /** The narrowest type of a value that {@link JsonValues} read. */
    static JsonType of(Object value) {
        if (value instanceof String) {
            return STRING;
        } else if (value instanceof BigDecimal number) {
            return number.scale() <= 0 ? INTEGER : NUMBER;
        } else if (value instanceof JSONObject) {
            return OBJECT;
        } else if (value instanceof JSONArray) {
            return ARRAY;
        }
        return value instanceof Boolean ? BOOLEAN : NULL;
    }

    static Optional<JsonType> named(String name) {
        return ALL.stream().filter(type -> type.toString().equals(name)).findFirst();
    }

    boolean isIn(Set<JsonType> types) {
        return types.contains(this) || (this == INTEGER && types.contains(NUMBER));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
