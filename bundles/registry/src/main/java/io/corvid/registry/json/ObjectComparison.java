package io.corvid.registry.json;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares what two schemas ask of an object's properties. */
final class ObjectComparison {
    private static final String ADDITIONAL = "additionalProperties";
    private static final String PATTERNS = "patternProperties";
    private static final int NAME_COST = 10;

    private final Comparison comparison;
    private final Findings findings;
    private final Site site;
    private final Rules.ForObjects writer;
    private final Rules.ForObjects reader;

    ObjectComparison(Comparison comparison, Findings findings, Rules.ForObjects writer, Rules.ForObjects reader) {
        this.comparison = comparison;
        this.findings = findings;
        this.writer = writer;
        this.reader = reader;
        site = findings.site();
    }

    void compare() {
        comparison.budget().spend(NAME_COST * (namesIn(writer) + namesIn(reader)));
        for (Map.Entry<String, Shape> read : reader.properties().entrySet()) {
            Shape written = writer.properties().get(read.getKey());
            if (written == null) {
                compareAdded(read.getKey(), read.getValue());
            } else {
                findings.addAll(comparison.of(written, read.getValue()));
            }
        }
        writer.properties().forEach(this::compareUnderGeneralRules);
        reader.required().stream()
                .filter(name -> !writer.required().contains(name))
                .forEach(this::reportRequired);
        comparePatterns();
        compareAdditional();
        compareDependencies();
        comparison.compareKeyword("PROPERTY_NAMES_ADDED", "propertyNames", writer.names(), reader.names(), findings);
    }

    private static long namesIn(Rules.ForObjects rules) {
        return (long) rules.properties().size()
                + rules.patterns().size()
                + rules.required().size()
                + rules.dependencies().shapes().size()
                + rules.dependencies().names().values().stream()
                        .mapToLong(names -> 1 + names.size())
                        .sum();
    }

    private void compareAdded(String name, Shape read) {
        List<Shape> covers = coversOf(name, writer);
        if (read.allowsAll() || covers.stream().anyMatch(cover -> comparison.fits(cover, read))) {
            return;
        }
        boolean required = reader.required().contains(name);
        if (comparison.isLenient() && (!required || hasDefault(name) || !covers.isEmpty())) {
            return;
        }
        if (!covers.isEmpty()) {
            findings.add(
                    "PROPERTY_ADDED_NOT_COVERED_BY_PARTIALLY_OPEN_CONTENT_MODEL",
                    property(name),
                    Change.NOT_COVERED,
                    quoted(name));
        } else if (!writer.patterns().isEmpty()) {
            findings.add("PROPERTY_ADDED_BESIDE_PATTERNS", property(name), Change.UNMATCHED_PROPERTY, name);
        } else {
            String kind = !required
                    ? "OPTIONAL_PROPERTY"
                    : hasDefault(name) ? "REQUIRED_PROPERTY_WITH_DEFAULT" : "REQUIRED_PROPERTY";
            findings.add(kind + "_ADDED_TO_OPEN_CONTENT_MODEL", property(name), Change.PROPERTY_ONLY_READ, name);
        }
    }

    /** Holds a written property against the reader's patterns, and its {@code additionalProperties} if they apply. */
    private void compareUnderGeneralRules(String name, Shape written) {
        if (comparison.isLenient()) {
            return;
        }
        boolean kept = reader.properties().containsKey(name);
        for (Shape cover : kept ? reader.matching(name, comparison.budget()) : coversOf(name, reader)) {
            if (comparison.fits(written, cover)
                    || writer.matching(name, comparison.budget()).stream()
                            .anyMatch(also -> comparison.fits(also, cover))) {
                continue;
            }
            if (kept) {
                findings.add("PATTERN_PROPERTY_NARROWED", property(name), Change.NOT_COVERED, quoted(name));
            } else if (cover.allowsNothing()) {
                findings.add(
                        "PROPERTY_REMOVED_FROM_CLOSED_CONTENT_MODEL",
                        property(name),
                        Change.PROPERTY_ONLY_WRITTEN,
                        name);
            } else {
                findings.add(
                        "PROPERTY_REMOVED_NOT_COVERED_BY_PARTIALLY_OPEN_CONTENT_MODEL",
                        property(name),
                        Change.NOT_COVERED,
                        quoted(name));
            }
        }
    }

    /** The schemas that apply to a property which the rules do not name. */
    private List<Shape> coversOf(String name, Rules.ForObjects rules) {
        List<Shape> matching = rules.matching(name, comparison.budget());
        Shape additional = restricting(rules.additional());
        return matching.isEmpty() && additional != null ? List.of(additional) : matching;
    }

    private void reportRequired(String name) {
        if (hasDefault(name)) {
            findings.add("REQUIRED_ATTRIBUTE_WITH_DEFAULT_ADDED", property(name), Change.REQUIRED_WITH_DEFAULT, name);
            return;
        }
        boolean added =
                reader.properties().containsKey(name) && !writer.properties().containsKey(name);
        boolean open = writer.patterns().isEmpty() && restricting(writer.additional()) == null;
        String rule = added && !open ? "REQUIRED_PROPERTY_ADDED_TO_UNOPEN_CONTENT_MODEL" : "REQUIRED_ATTRIBUTE_ADDED";
        findings.add(rule, property(name), Change.REQUIRED, name);
    }

    private void comparePatterns() {
        reader.patterns().forEach((text, read) -> {
            Rules.PatternProperty written = writer.patterns().get(text);
            if (written != null) {
                findings.addAll(comparison.of(written.shape(), read.shape()));
            } else if (!comparison.isLenient() && !comparison.fits(writer.additional(), read.shape())) {
                findings.add("PATTERN_PROPERTY_ADDED", site.at(PATTERNS).at(text), Change.SUBSCHEMA, PATTERNS);
            }
        });
        writer.patterns().forEach((text, written) -> {
            boolean removed = !reader.patterns().containsKey(text);
            if (removed && !comparison.isLenient() && !comparison.fits(written.shape(), reader.additional())) {
                findings.add(
                        "PATTERN_PROPERTY_REMOVED",
                        site.at(PATTERNS).at(text),
                        Change.NOT_COVERED,
                        "the pattern " + text);
            }
        });
    }

    private void compareAdditional() {
        Shape written = restricting(writer.additional());
        Shape read = reader.additional();
        if (read == null) {
            return;
        }
        if (written != null && !read.allowsNothing()) {
            findings.addAll(comparison.of(written, read));
        } else if (!comparison.isLenient() && !comparison.fits(written, read)) {
            String rule = read.allowsNothing() ? "ADDITIONAL_PROPERTIES_REMOVED" : "ADDITIONAL_PROPERTIES_NARROWED";
            findings.add(rule, site.at(ADDITIONAL), Change.SUBSCHEMA, ADDITIONAL);
        }
    }

    private void compareDependencies() {
        Site dependencies = site.at("dependencies");
        reader.dependencies().names().forEach((name, read) -> {
            Set<String> written = writer.dependencies().names().getOrDefault(name, Set.of());
            if (!written.containsAll(read)) {
                String rule = written.isEmpty() ? "ADDED" : read.containsAll(written) ? "EXTENDED" : "CHANGED";
                findings.add(
                        "DEPENDENCY_ARRAY_" + rule,
                        dependencies.at(name),
                        Change.KEYWORD,
                        "dependencies/" + name,
                        read,
                        written);
            }
        });
        reader.dependencies().shapes().forEach((name, read) -> {
            Shape written = writer.dependencies().shapes().get(name);
            if (written != null) {
                findings.addAll(comparison.of(written, read));
            } else if (!read.allowsAll()) {
                findings.add(
                        "DEPENDENCY_SCHEMA_ADDED", dependencies.at(name), Change.SUBSCHEMA, "dependencies/" + name);
            }
        });
    }

    private boolean hasDefault(String name) {
        Shape read = reader.properties().get(name);
        return read != null
                && (read.site().json().has("default")
                        || read.resolved().site().json().has("default"));
    }

    private Site property(String name) {
        return site.at("properties").at(name);
    }

    private static String quoted(String name) {
        return "the property \"" + Site.shortened(name) + "\"";
    }

    private static @Nullable Shape restricting(@Nullable Shape shape) {
        return shape == null || shape.allowsAll() ? null : shape;
    }
}
