package io.corvid.registry.avro;

import io.corvid.registry.avro.Mismatch.Rule;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;

/**
 * Finds what keeps one schema from reading another's data, with the verdicts of Avro's {@link SchemaCompatibility}.
 * That class decides on names, aliases and promotions. The descent is made here, because Avro's takes exponential
 * memory for a type that is used many times, has no bound on its depth, and does not say what is wrong inside a union.
 */
final class Resolution {
    static final int MOST_REPORTED = 20;
    static final int STEPS = 1_000_000;
    static final int DEPTH = 500;

    /** What is kept costs more steps, so that they bound memory too. */
    private static final int STEPS_TO_KEEP = 10;

    /** For each primitive, those that it reads. */
    private static final Map<Schema.Type, Set<Schema.Type>> PROMOTIONS = promotions();

    private final Map<Schema.SeenPair, List<Mismatch>> namedPairs = new HashMap<>();
    private long steps;

    private Resolution() {}

    /**
     * At most {@link #MOST_REPORTED}, and those that prevent reading first. A type's are reported for one use of it.
     */
    static List<Mismatch> between(Schema reader, Schema writer) {
        try {
            return new Resolution().compare(reader, writer, Place.TOP, 0);
        } catch (GivenUp e) {
            return List.of(e.mismatch);
        }
    }

    private List<Mismatch> compare(Schema reader, Schema writer, Place place, int depth) {
        steps++;
        if (steps > STEPS || depth > DEPTH) {
            throw new GivenUp(new Mismatch(Rule.COMPARISON_TOO_COMPLEX, place, reader, writer));
        }
        if (writer.isUnion()) {
            List<Mismatch> found = List.of();
            for (Schema branch : writer.getTypes()) {
                found = merge(found, compare(reader, branch, place, depth + 1));
            }
            return found;
        }
        if (reader.isUnion()) {
            return chooseBranch(reader, writer, place, depth + 1);
        }
        if (!kindsMatch(reader, writer)) {
            return one(Rule.TYPE_MISMATCH, place, reader, writer);
        }
        return switch (reader.getType()) {
            case ARRAY -> compare(reader.getElementType(), writer.getElementType(), place.items(), depth + 1);
            case MAP -> compare(reader.getValueType(), writer.getValueType(), place.values(), depth + 1);
            case RECORD, ENUM, FIXED -> compareNamed(reader, writer, place.type(reader.getName()), depth);
            default -> logicalTypes(reader, writer, place);
        };
    }

    /** Any branch that reads will do. If none does, the likeliest one says why. */
    private List<Mismatch> chooseBranch(Schema union, Schema writer, Place place, int depth) {
        Integer namesake = union.getIndexNamed(writer.getFullName());
        List<Mismatch> reasons = List.of();
        if (namesake != null && kindsMatch(union.getTypes().get(namesake), writer)) {
            reasons = compare(union.getTypes().get(namesake), writer, place, depth);
            if (readable(reasons)) {
                return reasons;
            }
        }
        for (Schema branch : union.getTypes()) {
            steps++;
            if (kindsMatch(branch, writer) && isOtherCandidate(branch, writer)) {
                List<Mismatch> found = compare(branch, writer, place, depth);
                if (readable(found)) {
                    return found;
                }
                reasons = reasons.isEmpty() ? found : reasons;
            }
        }
        return reasons.isEmpty() ? one(Rule.MISSING_UNION_BRANCH, place, union, writer) : reasons;
    }

    private boolean isOtherCandidate(Schema branch, Schema writer) {
        if (branch.getFullName().equals(writer.getFullName())) {
            return false;
        }
        return branch.getType() != writer.getType() || namesMatch(branch, writer);
    }

    private boolean namesMatch(Schema reader, Schema writer) {
        steps += reader.getAliases().size();
        return SchemaCompatibility.schemaNameEquals(reader, writer);
    }

    private List<Mismatch> compareNamed(Schema reader, Schema writer, Place place, int depth) {
        var pair = new Schema.SeenPair(reader, writer);
        // A pair that is met again while it is being compared counts as compatible.
        List<Mismatch> known = namedPairs.putIfAbsent(pair, List.of());
        if (known != null) {
            return known;
        }
        List<Mismatch> found = merge(
                namesMatch(reader, writer) ? List.of() : one(Rule.NAME_MISMATCH, place, reader, writer),
                switch (reader.getType()) {
                    case RECORD -> fields(reader, writer, place, depth);
                    case ENUM -> symbols(reader, writer, place);
                    default ->
                        reader.getFixedSize() == writer.getFixedSize()
                                ? logicalTypes(reader, writer, place)
                                : one(Rule.FIXED_SIZE_MISMATCH, place, reader, writer);
                });
        namedPairs.put(pair, found);
        steps += STEPS_TO_KEEP;
        return found;
    }

    private List<Mismatch> fields(Schema reader, Schema writer, Place record, int depth) {
        List<Mismatch> found = List.of();
        for (Schema.Field field : reader.getFields()) {
            steps += 1 + field.aliases().size();
            Place place = record.field(field.name());
            Schema.Field written;
            try {
                written = SchemaCompatibility.lookupWriterField(writer, field);
            } catch (AvroRuntimeException e) {
                throw new GivenUp(new Mismatch(Rule.AMBIGUOUS_FIELD_ALIAS, place, reader, writer));
            }
            if (written != null) {
                found = merge(found, compare(field.schema(), written.schema(), place, depth + 1));
            } else if (!field.hasDefaultValue()) {
                found = merge(found, one(Rule.READER_FIELD_MISSING_DEFAULT_VALUE, place, reader, writer));
            }
        }
        return found;
    }

    private List<Mismatch> symbols(Schema reader, Schema writer, Place place) {
        steps += writer.getEnumSymbols().size();
        return reader.getEnumDefault() != null
                        || writer.getEnumSymbols().stream().allMatch(reader::hasEnumSymbol)
                ? List.of()
                : one(Rule.MISSING_ENUM_SYMBOLS, place, reader, writer);
    }

    private List<Mismatch> logicalTypes(Schema reader, Schema writer, Place place) {
        return Objects.equals(reader.getLogicalType(), writer.getLogicalType())
                ? List.of()
                : one(Rule.LOGICAL_TYPE_CHANGED, place, reader, writer);
    }

    private static boolean kindsMatch(Schema reader, Schema writer) {
        return reader.getType() == writer.getType()
                || PROMOTIONS.getOrDefault(reader.getType(), Set.of()).contains(writer.getType());
    }

    private static Map<Schema.Type, Set<Schema.Type>> promotions() {
        Map<Schema.Type, Set<Schema.Type>> promotions = new EnumMap<>(Schema.Type.class);
        Set<Schema.Type> primitives = EnumSet.of(
                Schema.Type.INT,
                Schema.Type.LONG,
                Schema.Type.FLOAT,
                Schema.Type.DOUBLE,
                Schema.Type.BYTES,
                Schema.Type.STRING);
        for (Schema.Type reader : primitives) {
            Set<Schema.Type> read = EnumSet.copyOf(primitives);
            read.removeIf(writer -> !reads(Schema.create(reader), Schema.create(writer)));
            promotions.put(reader, read);
        }
        return promotions;
    }

    private static boolean reads(Schema reader, Schema writer) {
        var verdict = SchemaCompatibility.checkReaderWriterCompatibility(reader, writer);
        return verdict.getType() == SchemaCompatibilityType.COMPATIBLE;
    }

    private static boolean readable(List<Mismatch> found) {
        return found.stream().noneMatch(Mismatch::preventsReading);
    }

    private List<Mismatch> one(Rule rule, Place place, Schema reader, Schema writer) {
        steps += STEPS_TO_KEEP;
        return List.of(new Mismatch(rule, place, reader, writer));
    }

    private static List<Mismatch> merge(List<Mismatch> first, List<Mismatch> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        return Stream.concat(first.stream(), second.stream())
                .distinct()
                .sorted(Comparator.comparing(Mismatch::preventsReading).reversed())
                .limit(MOST_REPORTED)
                .toList();
    }

    /** Ends the whole comparison. */
    private static final class GivenUp extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final transient Mismatch mismatch;

        GivenUp(Mismatch mismatch) {
            super(null, null, false, false);
            this.mismatch = mismatch;
        }
    }
}
