package io.corvid.registry.avro;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.avro.Schema;
import org.apache.avro.Schema.Type;
import org.apache.avro.generic.GenericData;

/** Makes schemas, and data for them. One seed with different edits gives versions of one schema. */
final class RandomSchemas {
    private static final List<Type> PRIMITIVES =
            List.of(Type.NULL, Type.BOOLEAN, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE, Type.BYTES, Type.STRING);

    private final Random edits;
    private final double editRate;
    private final Map<String, Schema> named = new LinkedHashMap<>();

    private RandomSchemas(long edits, double editRate) {
        this.edits = new Random(edits);
        this.editRate = editRate;
    }

    static Schema schema(long seed) {
        return new RandomSchemas(0, 0).type(seed, 0, false);
    }

    static Schema edited(long seed, long edits) {
        return new RandomSchemas(edits * 0x9E3779B97F4A7C15L, 0.06).type(seed, 0, false);
    }

    private boolean edit() {
        return edits.nextDouble() < editRate;
    }

    /** Each type has a seed of its own, so that an edit leaves its neighbours alone. */
    private Schema type(long seed, int depth, boolean mayRecur) {
        var random = new Random(seed * 0x9E3779B97F4A7C15L);
        String name = List.of("a.", "a.b.").get(random.nextInt(2)) + "T" + random.nextInt(1 << 30);
        Schema type =
                switch (depth > 3 ? random.nextInt(5) : depth == 0 ? 2 + random.nextInt(12) : random.nextInt(11)) {
                    case 0, 1 -> reused(random, mayRecur);
                    case 2 -> primitive(random);
                    case 3 -> define(enumeration(name, random));
                    case 4 -> define(Schema.createFixed(name, null, null, random.nextInt(4) + (edit() ? 1 : 0)));
                    case 5 -> Schema.createArray(type(random.nextLong(), depth + 1, true));
                    case 6 -> Schema.createMap(type(random.nextLong(), depth + 1, true));
                    case 7, 8 -> union(random, depth);
                    default -> record(name, random, depth);
                };
        return edit() && !type.isUnion() && type.getType() != Type.NULL
                ? Schema.createUnion(Schema.create(Type.NULL), type)
                : type;
    }

    private Schema reused(Random random, boolean mayRecur) {
        List<Schema> candidates = named.values().stream()
                .filter(type -> mayRecur || type.getType() != Type.RECORD || type.hasFields())
                .toList();
        return candidates.isEmpty() || random.nextBoolean()
                ? primitive(random)
                : candidates.get(random.nextInt(candidates.size()));
    }

    private Schema primitive(Random random) {
        int index = random.nextInt(PRIMITIVES.size());
        return Schema.create(PRIMITIVES.get(edit() ? (index + 1) % PRIMITIVES.size() : index));
    }

    private Schema enumeration(String name, Random random) {
        List<String> symbols = List.of("A", "B", "C", "D").subList(0, 1 + random.nextInt(3) + (edit() ? 1 : 0));
        return Schema.createEnum(name, null, null, symbols, random.nextBoolean() ? "A" : null);
    }

    /** The first branch never recurs, so that data can end. */
    private Schema union(Random random, int depth) {
        Map<String, Schema> branches = new LinkedHashMap<>();
        branches.put("null", Schema.create(Type.NULL));
        for (int i = random.nextInt(4) + (edit() ? 1 : 0); i > 0; i--) {
            Schema type = type(random.nextLong(), depth + 1, true);
            (type.isUnion() ? type.getTypes() : List.of(type))
                    .forEach(branch -> branches.putIfAbsent(branch.getFullName(), branch));
        }
        return Schema.createUnion(List.copyOf(branches.values()));
    }

    private Schema record(String name, Random random, int depth) {
        boolean renamed = edit();
        String doc = random.nextBoolean() ? null : "d".repeat(random.nextInt(2));
        Schema record = define(Schema.createRecord(renamed ? name + "x" : name, doc, null, false));
        if (renamed && edits.nextBoolean()) {
            record.addAlias(name);
        }
        if (random.nextInt(4) == 0) {
            List.of("z.Old", "Older", "A.Oldest").forEach(alias -> record.addAlias(alias + record.getName()));
            record.addProp("z", 1.5);
            record.addProp("a", new LinkedHashMap<>(new TreeMap<>(Map.of("x", 1, "y", "é")).descendingMap()));
        }
        List<Schema.Field> fields = new ArrayList<>();
        for (int i = random.nextInt(5); i > 0; i--) {
            long seed = random.nextLong();
            if (!edit()) {
                fields.add(field("f" + i, type(seed, depth + 1, false), seed % 2 == 0));
            }
        }
        record.setFields(fields);
        return record;
    }

    private Schema.Field field(String name, Schema type, boolean optional) {
        Object fallback = switch (type.getType()) {
            case NULL, UNION -> Schema.Field.NULL_DEFAULT_VALUE;
            case INT, LONG -> 7;
            case STRING -> "text";
            case ARRAY -> List.of();
            case MAP -> Map.of();
            default -> null;
        };
        boolean renamed = edit();
        var field = new Schema.Field(renamed ? name + "x" : name, type, null, optional ? fallback : null);
        if (renamed && edits.nextBoolean()) {
            field.addAlias(name);
        }
        if (optional) {
            List.of("z" + name, "a" + name).forEach(field::addAlias);
            field.addProp("since", 2);
            field.addProp("owner", "ops");
        }
        return field;
    }

    private Schema define(Schema type) {
        named.put(type.getFullName(), type);
        return type;
    }

    static Object datum(Schema type, Random random, int depth) {
        return switch (type.getType()) {
            case RECORD -> {
                var record = new GenericData.Record(type);
                type.getFields().forEach(field -> record.put(field.pos(), datum(field.schema(), random, depth + 1)));
                yield record;
            }
            case ARRAY -> items(type.getElementType(), random, depth);
            case MAP -> {
                Map<String, Object> map = new HashMap<>();
                items(type.getValueType(), random, depth).forEach(item -> map.put("k" + map.size(), item));
                yield map;
            }
            case UNION ->
                datum(
                        type.getTypes()
                                .get(
                                        depth > 6
                                                ? 0
                                                : random.nextInt(type.getTypes().size())),
                        random,
                        depth + 1);
            case ENUM ->
                new GenericData.EnumSymbol(
                        type,
                        type.getEnumSymbols()
                                .get(random.nextInt(type.getEnumSymbols().size())));
            case FIXED -> new GenericData.Fixed(type, bytes(type.getFixedSize(), random));
            default -> primitiveDatum(type.getType(), random);
        };
    }

    private static List<Object> items(Schema type, Random random, int depth) {
        List<Object> items = new ArrayList<>();
        for (int i = depth > 6 ? 0 : random.nextInt(4); i > 0; i--) {
            items.add(datum(type, random, depth + 1));
        }
        return items;
    }

    private static Object primitiveDatum(Type type, Random random) {
        return switch (type) {
            case BOOLEAN -> random.nextBoolean();
            case INT -> random.nextInt() >> random.nextInt(32);
            case LONG -> random.nextLong() >> random.nextInt(64);
            case FLOAT -> random.nextFloat();
            case DOUBLE -> random.nextDouble();
            case BYTES -> ByteBuffer.wrap(bytes(random.nextInt(80), random));
            case STRING -> "é語a".repeat(random.nextInt(14));
            default -> null;
        };
    }

    private static byte[] bytes(int length, Random random) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
