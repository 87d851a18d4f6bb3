package io.corvid.registry.json;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.json.JSONArray;
import org.json.JSONObject;

/** Small schemas and values over one tiny vocabulary, so that they often meet. */
final class RandomJson {
    private static final List<String> NAMES = List.of("a", "b", "x");
    private static final List<String> TYPES =
            List.of("null", "boolean", "integer", "number", "string", "array", "object");
    private static final List<Object> SCALARS =
            List.of(JSONObject.NULL, true, 0, 1, 2, 3, new BigDecimal("1.5"), "", "a", "xb");
    private static final List<String> SIZES =
            List.of("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties");
    private static final List<String> BOUNDS = List.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum");

    private final Random random;
    private final List<String> combinators;

    RandomJson(long seed, String... combinators) {
        random = new Random(seed);
        this.combinators = List.of(combinators);
    }

    JSONObject schema(int depth) {
        JSONObject schema = new JSONObject();
        for (int i = random.nextInt(4); i >= 0; i--) {
            addKeyword(schema, depth);
        }
        return schema;
    }

    /** A copy with a keyword added, replaced or removed somewhere. */
    JSONObject changed(JSONObject original) {
        JSONObject copy = new JSONObject(original.toString());
        List<JSONObject> schemas = new ArrayList<>();
        collect(copy, schemas);
        JSONObject schema = any(schemas);
        if (schema.isEmpty() || random.nextBoolean()) {
            addKeyword(schema, 1);
        } else {
            schema.remove(any(List.copyOf(schema.keySet())));
        }
        return copy;
    }

    Object value(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(3)) {
            case 0 -> any(SCALARS);
            case 1 -> several(0, () -> value(depth - 1));
            default -> byName(() -> value(depth - 1));
        };
    }

    private void addKeyword(JSONObject schema, int depth) {
        if (depth > 0 && random.nextBoolean()) {
            addApplicator(schema, depth - 1);
            return;
        }
        switch (random.nextInt(9)) {
            case 0 -> schema.put("type", any(TYPES));
            case 1 -> schema.put("type", several(1, () -> any(TYPES)));
            case 2 -> schema.put("enum", several(1, () -> any(SCALARS)));
            case 3 -> schema.put(any(SIZES), random.nextInt(3));
            case 4 -> schema.put(any(BOUNDS), random.nextInt(3));
            case 5 -> schema.put("multipleOf", 1 + random.nextInt(3));
            case 6 -> schema.put("pattern", any(NAMES));
            case 7 -> schema.put("uniqueItems", random.nextBoolean());
            default -> schema.put("required", several(1, () -> any(NAMES)));
        }
    }

    private void addApplicator(JSONObject schema, int depth) {
        Supplier<Object> inside = () -> switch (random.nextInt(6)) {
            case 0 -> random.nextBoolean();
            case 1 -> new JSONObject().put("$ref", "#");
            default -> schema(depth);
        };
        switch (random.nextInt(9)) {
            case 0, 1 -> schema.put("properties", byName(inside));
            case 2 -> schema.put("patternProperties", new JSONObject().put("^x", inside.get()));
            case 3 ->
                schema.put(any(List.of("additionalProperties", "items", "contains", "propertyNames")), inside.get());
            case 4 -> schema.put("items", several(1, inside)).put("additionalItems", inside.get());
            case 5 ->
                schema.put(
                        "dependencies",
                        byName(random.nextBoolean() ? () -> schema(depth) : () -> several(1, () -> any(NAMES))));
            case 6 -> schema.put("if", schema(depth)).put(any(List.of("then", "else", "not")), schema(depth));
            default -> schema.put(any(combinators), several(1, () -> schema(depth)));
        }
    }

    private static void collect(Object value, List<JSONObject> schemas) {
        if (value instanceof JSONArray array) {
            array.forEach(item -> collect(item, schemas));
        } else if (value instanceof JSONObject schema && !schema.has("$ref")) {
            schemas.add(schema);
            for (String keyword : schema.keySet()) {
                if (Set.of("properties", "patternProperties", "dependencies").contains(keyword)) {
                    JSONObject named = schema.getJSONObject(keyword);
                    named.keySet().forEach(name -> collect(named.get(name), schemas));
                } else {
                    collect(schema.get(keyword), schemas);
                }
            }
        }
    }

    private JSONArray several(int least, Supplier<Object> item) {
        return new JSONArray(
                Stream.generate(item).limit(least + random.nextInt(3)).toList());
    }

    private JSONObject byName(Supplier<Object> member) {
        JSONObject object = new JSONObject();
        NAMES.stream().filter(name -> random.nextBoolean()).forEach(name -> object.put(name, member.get()));
        return object;
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
