package io.corvid.registry.avro;

import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Tells the author of a new schema what a mismatch is, and what to change in that schema. */
final class Wording {
    private static final int LONGEST = 200;

    private final boolean newReads;
    private final CompatibilityPolicy policy;

    Wording(Direction direction, CompatibilityPolicy policy) {
        this.newReads = direction == Direction.BACKWARD;
        this.policy = policy;
    }

    Difference explain(Mismatch mismatch) {
        Schema now = newReads ? mismatch.reader : mismatch.writer;
        Schema earlier = newReads ? mismatch.writer : mismatch.reader;
        return new Difference(
                mismatch.rule.name(),
                mismatch.place.toString(),
                description(mismatch, now, earlier),
                newReads ? readerRemedy(mismatch) : writerRemedy(mismatch),
                mismatch.preventsReading() || policy == CompatibilityPolicy.LOGICAL);
    }

    private String description(Mismatch mismatch, Schema now, Schema earlier) {
        String at = "At " + mismatch.place + ", ";
        String reader = newReads ? "the new schema" : "the earlier schema";
        String writer = newReads ? "the earlier schema" : "the new schema";
        return switch (mismatch.rule) {
            case READER_FIELD_MISSING_DEFAULT_VALUE ->
                "The field " + mismatch.place + " has no default in " + reader + ", and is missing from " + writer
                        + ".";
            case NAME_MISMATCH -> change(at, "the name " + nameOf(now), nameOf(earlier)) + ".";
            case FIXED_SIZE_MISMATCH -> change(at, "the size " + now.getFixedSize(), "" + earlier.getFixedSize()) + ".";
            case MISSING_ENUM_SYMBOLS ->
                at + "the enum of " + reader + " has no default, and lacks " + missingSymbols(mismatch) + ", which "
                        + writer + " can write.";
            case TYPE_MISMATCH, MISSING_UNION_BRANCH ->
                at + writer + " can write " + nameOf(mismatch.writer) + ", which " + reader + " cannot read as "
                        + nameOf(mismatch.reader) + ".";
            case AMBIGUOUS_FIELD_ALIAS ->
                "The name and aliases of the field " + mismatch.place + " in " + reader + " match more than once in "
                        + writer + ".";
            case COMPARISON_TOO_COMPLEX ->
                at + "comparing the new schema with the earlier schema went past " + Resolution.STEPS + " steps or "
                        + Resolution.DEPTH + " levels.";
            case LOGICAL_TYPE_CHANGED ->
                change(at, logicalTypeOf(now), logicalTypeOf(earlier)) + ", so the same bytes mean something else.";
        };
    }

    private static String change(String at, String now, String earlier) {
        return at + "the new schema has " + now + " where the earlier schema has " + earlier;
    }

    private static String readerRemedy(Mismatch mismatch) {
        String earlier = nameOf(mismatch.writer);
        return switch (mismatch.rule) {
            case READER_FIELD_MISSING_DEFAULT_VALUE ->
                "Give the field a default or, if it was renamed, its earlier name as an alias.";
            case NAME_MISMATCH -> "Keep the name, or add " + earlier + " to the type's aliases.";
            case FIXED_SIZE_MISMATCH -> "Keep the size " + mismatch.writer.getFixedSize() + ".";
            case MISSING_ENUM_SYMBOLS -> "Keep " + missingSymbols(mismatch) + ", or give the enum a default.";
            case TYPE_MISMATCH -> "Keep " + earlier + ", alone or in a union.";
            case MISSING_UNION_BRANCH -> "Add " + earlier + " to the union.";
            case AMBIGUOUS_FIELD_ALIAS -> "Remove the aliases that repeat its name or name another earlier field.";
            case COMPARISON_TOO_COMPLEX -> simplify();
            case LOGICAL_TYPE_CHANGED -> keepLogicalType(mismatch.writer);
        };
    }

    private static String writerRemedy(Mismatch mismatch) {
        String earlier = nameOf(mismatch.reader);
        return switch (mismatch.rule) {
            case READER_FIELD_MISSING_DEFAULT_VALUE ->
                "Keep the field. It can go once the versions that must read have a default for it.";
            case NAME_MISMATCH -> "Keep the name " + earlier + ".";
            case FIXED_SIZE_MISMATCH -> "Keep the size " + mismatch.reader.getFixedSize() + ".";
            case MISSING_ENUM_SYMBOLS ->
                "Leave out " + missingSymbols(mismatch) + " until the versions that must read have an enum default.";
            case TYPE_MISMATCH, MISSING_UNION_BRANCH ->
                "Keep to " + earlier + ", and put " + nameOf(mismatch.writer) + " in a new field.";
            case AMBIGUOUS_FIELD_ALIAS -> "Keep only one of the fields that it matches.";
            case COMPARISON_TOO_COMPLEX -> simplify();
            case LOGICAL_TYPE_CHANGED -> keepLogicalType(mismatch.reader);
        };
    }

    private static String simplify() {
        return "Keep the names of the types and the way they nest, or register under the level NONE.";
    }

    private static String keepLogicalType(Schema earlier) {
        return "Keep " + logicalTypeOf(earlier) + ", and put the new meaning in a new field with a default.";
    }

    private static String missingSymbols(Mismatch mismatch) {
        return list(mismatch.writer.getEnumSymbols().stream().filter(symbol -> !mismatch.reader.hasEnumSymbol(symbol)));
    }

    private static String logicalTypeOf(Schema type) {
        LogicalType logical = type.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return "decimal with precision " + decimal.getPrecision() + " and scale " + decimal.getScale();
        }
        return logical == null ? "plain " + nameOf(type) : logical.getName();
    }

    static String nameOf(Schema type) {
        return type.isUnion()
                ? "[" + list(type.getTypes().stream().map(Schema::getFullName)) + "]"
                : Place.shorten(type.getFullName(), LONGEST);
    }

    private static String list(Stream<String> names) {
        return Place.shorten(names.collect(Collectors.joining(", ")), LONGEST);
    }
}
