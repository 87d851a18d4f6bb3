package io.corvid.registry.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two shapes that are no combinations. Only the rules for types that both allow count. */
final class PlainComparison {
    private static final String NONE = "none";

    private final Comparison comparison;
    private final Findings findings;
    private final Site site;

    PlainComparison(Comparison comparison, Findings findings) {
        this.comparison = comparison;
        this.findings = findings;
        site = findings.site();
    }

    void compare(Shape.Plain writer, Shape.Plain reader) {
        Set<JsonType> shared = EnumSet.noneOf(JsonType.class);
        JsonType.ALL.stream()
                .filter(type -> type.isIn(writer.types()) && type.isIn(reader.types()))
                .forEach(shared::add);
        if (hasValuesOf(writer, reader) && !shared.containsAll(writer.types())) {
            String rule = shared.isEmpty() ? "TYPE_CHANGED" : "TYPE_NARROWED";
            findings.add(rule, site, Change.TYPE, writer.types(), reader.types());
        }
        if (shared.contains(JsonType.INTEGER)) {
            compareNumbers(writer.numbers(), reader.numbers(), !writer.types().contains(JsonType.NUMBER));
        }
        if (shared.contains(JsonType.STRING)) {
            compareStrings(writer.strings(), reader.strings());
        }
        if (shared.contains(JsonType.ARRAY)) {
            compareSizes("Items", writer.arrays().size(), reader.arrays().size());
            new ArrayComparison(comparison, findings).compare(writer.arrays(), reader.arrays());
        }
        if (shared.contains(JsonType.OBJECT)) {
            compareSizes("Properties", writer.objects().size(), reader.objects().size());
            new ObjectComparison(comparison, findings, writer.objects(), reader.objects()).compare();
        }
        compareLogic(writer.logic(), reader.logic());
    }

    /** Reports it if the reader lists its values and lacks one of the writer's. */
    private boolean hasValuesOf(Shape.Plain writer, Shape.Plain reader) {
        Set<String> written = writer.values();
        Set<String> read = reader.values();
        if (read == null) {
            return true;
        }
        comparison.budget().spend(written == null ? 0 : 2L * written.size() + read.size());
        if (written != null && read.containsAll(written)) {
            return true;
        }
        String rule = written == null
                ? "ENUM_ADDED"
                : written.containsAll(read) ? "ENUM_ARRAY_NARROWED" : "ENUM_ARRAY_CHANGED";
        findings.add(
                rule,
                site.at(site.json().has("const") ? "const" : "enum"),
                Change.VALUES,
                lost(writer, read),
                listed(reader));
        return false;
    }

    /** The first of the writer's values that is not among these. */
    private Object lost(Shape.Plain writer, Set<String> read) {
        Set<String> written = writer.values();
        if (written == null) {
            return "any " + writer.types();
        }
        for (JsonNode value : listed(writer)) {
            String identity = JsonValues.identity(JsonValues.of(value));
            comparison.budget().spend(10L + identity.length());
            if (written.contains(identity) && !read.contains(identity)) {
                return value;
            }
        }
        return listed(writer);
    }

    private static Iterable<JsonNode> listed(Shape.Plain plain) {
        JsonNode json = plain.site().json();
        return json.has("enum") ? json.get("enum") : List.of(json.get("const"));
    }

    private void compareNumbers(Rules.ForNumbers writer, Rules.ForNumbers reader, boolean integers) {
        compareBounds(writer.lower(), reader.lower(), -1, integers);
        compareBounds(writer.upper(), reader.upper(), 1, integers);
        BigDecimal written = writer.multipleOf();
        BigDecimal read = reader.multipleOf();
        if (read == null || divides(read, written) || (integers && divides(read, BigDecimal.ONE))) {
            return;
        }
        String rule = written == null ? "ADDED" : divides(written, read) ? "EXPANDED" : "CHANGED";
        findings.add(
                "MULTIPLE_OF_" + rule, site.at("multipleOf"), Change.MULTIPLE, read, written == null ? NONE : written);
    }

    private boolean divides(BigDecimal divisor, @Nullable BigDecimal dividend) {
        if (dividend == null) {
            return false;
        }
        comparison.budget().spend(Divisions.cost(dividend, divisor));
        return dividend.remainder(divisor).signum() == 0;
    }

    private void compareBounds(Rules.@Nullable Bound writer, Rules.@Nullable Bound reader, int sign, boolean integers) {
        if (reader == null || (writer != null && reader.covers(integers ? writer.forIntegers(sign) : writer, sign))) {
            return;
        }
        String keyword = keyword(reader, sign);
        String rule = (reader.exclusive() ? "EXCLUSIVE_" : "") + (sign > 0 ? "MAXIMUM_" : "MINIMUM_");
        if (writer == null) {
            findings.add(rule + "ADDED", site.at(keyword), Change.LIMIT, keyword, reader.value(), NONE);
        } else {
            String written = keyword(writer, sign) + " " + writer.value();
            rule += sign > 0 ? "DECREASED" : "INCREASED";
            findings.add(rule, site.at(keyword), Change.LIMIT, keyword, reader.value(), written);
        }
    }

    private static String keyword(Rules.Bound bound, int sign) {
        return (bound.exclusive() ? "exclusiveM" : "m") + (sign > 0 ? "aximum" : "inimum");
    }

    private void compareStrings(Rules.ForStrings writer, Rules.ForStrings reader) {
        compareSizes("Length", writer.length(), reader.length());
        compareTexts("pattern", source(writer.pattern()), source(reader.pattern()));
        compareTexts("format", writer.format(), reader.format());
    }

    private static @Nullable String source(@Nullable BoundedPattern pattern) {
        return pattern == null ? null : pattern.source();
    }

    private void compareTexts(String keyword, @Nullable String written, @Nullable String read) {
        if (read != null && !read.equals(written)) {
            String rule = keyword.toUpperCase(Locale.ROOT) + (written == null ? "_ADDED" : "_CHANGED");
            findings.add(rule, site.at(keyword), Change.KEYWORD, keyword, read, written == null ? NONE : written);
        }
    }

    private void compareSizes(String unit, Rules.Size writer, Rules.Size reader) {
        String name = unit.toUpperCase(Locale.ROOT);
        if (reader.min() > writer.min()) {
            boolean added = writer.min() == Rules.Size.ANY.min();
            String rule = "MIN_" + name + (added ? "_ADDED" : "_INCREASED");
            findings.add(
                    rule, site.at("min" + unit), Change.LIMIT, "min" + unit, reader.min(), added ? NONE : writer.min());
        }
        if (reader.max() < writer.max()) {
            boolean added = writer.max() == Rules.Size.ANY.max();
            String rule = "MAX_" + name + (added ? "_ADDED" : "_DECREASED");
            findings.add(
                    rule, site.at("max" + unit), Change.LIMIT, "max" + unit, reader.max(), added ? NONE : writer.max());
        }
    }

    private void compareLogic(Rules.Logic writer, Rules.Logic reader) {
        if (reader.not() != null && (writer.not() == null || !comparison.fits(reader.not(), writer.not()))) {
            String rule = writer.not() == null ? "NOT_ADDED" : "NOT_TYPE_EXTENDED";
            findings.add(rule, site.at("not"), Change.SUBSCHEMA, "not");
        }
        if (comparison.fits(null, reader.then()) && comparison.fits(null, reader.otherwise())) {
            return;
        }
        Shape written = writer.condition();
        if (written != null
                && comparison.fits(written, reader.condition())
                && comparison.fits(reader.condition(), written)) {
            comparison.compareKeyword("THEN_ADDED", "then", writer.then(), reader.then(), findings);
            comparison.compareKeyword("ELSE_ADDED", "else", writer.otherwise(), reader.otherwise(), findings);
        } else {
            findings.add(written == null ? "IF_ADDED" : "IF_CHANGED", site.at("if"), Change.SUBSCHEMA, "if");
        }
    }
}
