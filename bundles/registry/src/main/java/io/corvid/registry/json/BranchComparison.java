package io.corvid.registry.json;

import io.corvid.registry.json.Shape.Combination;
import io.corvid.registry.json.Shape.Combinator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Compares two shapes of which at least one is a combination. */
final class BranchComparison {
    private static final String SUBSCHEMAS_CHANGED = "COMBINED_TYPE_SUBSCHEMAS_CHANGED";

    private final Comparison comparison;
    private final Findings findings;
    private final Site site;

    BranchComparison(Comparison comparison, Findings findings) {
        this.comparison = comparison;
        this.findings = findings;
        site = findings.site();
    }

    void compare(Shape writer, Shape reader) {
        if (writer instanceof Combination written && reader instanceof Combination read) {
            compareCombinations(written, read);
        } else if (writer instanceof Combination written) {
            compareWithPlain(written, (Shape.Plain) reader);
        } else {
            comparePlainWith((Shape.Plain) writer, (Combination) reader);
        }
    }

    private void comparePlainWith(Shape.Plain writer, Combination reader) {
        if (reader.combinator() == Combinator.ALL_OF) {
            reader.distinct().forEach(branch -> findings.addAll(comparison.of(writer, branch)));
            return;
        }
        if (reader.distinct().stream().anyMatch(branch -> comparison.fits(writer, branch))) {
            requireSomeReader(writer, reader.distinct());
        } else {
            writer.types().forEach(type -> requireSomeReader(writer.only(type), reader.distinct()));
        }
        warnOfOverlap(reader);
    }

    private void compareWithPlain(Combination writer, Shape.Plain reader) {
        if (writer.combinator() == Combinator.ALL_OF) {
            requireOne(writer.distinct(), branch -> comparison.of(branch, reader), reader);
        } else if (reader.types().size() > 1 || writer.distinct().size() == 1) {
            // A list of types is an anyOf by another spelling.
            writer.distinct().forEach(branch -> findings.addAll(comparison.of(branch, reader)));
        } else {
            findings.add(
                    "TYPE_CHANGED",
                    site,
                    Change.FEWER_ALTERNATIVES,
                    writer.distinct().size(),
                    1);
        }
    }

    private void compareCombinations(Combination writer, Combination reader) {
        boolean writesAll = writer.combinator() == Combinator.ALL_OF;
        if (writer.combinator() == reader.combinator() || (!writesAll && reader.combinator() == Combinator.ANY_OF)) {
            compareBranches(writer, reader);
        } else if (writer.distinct().size() == 1) {
            findings.addAll(comparison.of(writer.distinct().get(0), reader));
        } else if (reader.distinct().size() == 1) {
            findings.addAll(comparison.of(writer, reader.distinct().get(0)));
        } else if (!writesAll || !(isOneOfItsParts(reader, writer) || isOneOfItsAlternatives(writer, reader))) {
            findings.add(
                    "COMBINED_TYPE_CHANGED",
                    site,
                    Change.COMBINATOR,
                    writer.combinator().keyword(),
                    reader.combinator().keyword());
        }
    }

    /** Whether the writer is the reader's union with further conditions. */
    private boolean isOneOfItsParts(Combination reader, Combination writer) {
        return writer.distinct().stream()
                .filter(part -> reader.combinator() == Combinator.ANY_OF || part.resolved() instanceof Combination)
                .anyMatch(part -> comparison.fits(part, reader));
    }

    /** Whether the writer, whole, has become a branch of the reader. */
    private boolean isOneOfItsAlternatives(Combination writer, Combination reader) {
        return reader.distinct().stream()
                .filter(branch -> reader.combinator() == Combinator.ANY_OF || branch.resolved() instanceof Combination)
                .anyMatch(branch -> comparison.fits(writer, branch));
    }

    private void compareBranches(Combination writer, Combination reader) {
        List<Shape> written = writer.distinct();
        List<Shape> read = reader.distinct();
        if (reader.combinator() == Combinator.ALL_OF) {
            if (read.size() > written.size()) {
                findings.add("PRODUCT_TYPE_EXTENDED", site, Change.MORE_CONDITIONS, written.size(), read.size());
            } else {
                match(read, written, (condition, earlier) -> comparison.of(earlier, condition));
            }
        } else if (read.size() < written.size()) {
            findings.add("SUM_TYPE_NARROWED", site, Change.FEWER_ALTERNATIVES, written.size(), read.size());
        } else {
            match(written, read, comparison::of);
            if (read.size() > written.size()) {
                warnOfOverlap(reader);
            }
        }
    }

    /** Gives each of the fewer branches a counterpart of its own, or else explains it by one that is left over. */
    private void match(List<Shape> fewer, List<Shape> more, BiFunction<Shape, Shape, Findings> compare) {
        Matching matching = new Matching(
                fewer.size(),
                more.size(),
                (i, j) -> compare.apply(fewer.get(i), more.get(j)).areCompatible(),
                comparison.budget());
        for (int i = 0; i < fewer.size(); i++) {
            Shape branch = fewer.get(i);
            int partner = matching.partnerOf(i);
            if (partner >= 0) {
                findings.addAll(compare.apply(branch, more.get(partner)));
            } else {
                findings.add(SUBSCHEMAS_CHANGED, site, Change.BRANCH, branch.site());
                List<Shape> spare = matching.spare().mapToObj(more::get).toList();
                nearest(spare, branch).ifPresent(other -> findings.addAll(compare.apply(branch, other)));
            }
        }
    }

    private void requireSomeReader(Shape writer, List<Shape> branches) {
        requireOne(branches, branch -> comparison.of(writer, branch), writer);
    }

    private void requireOne(List<Shape> branches, Function<Shape, Findings> compare, Shape single) {
        Optional<Findings> fitting =
                branches.stream().map(compare).filter(Findings::areCompatible).findFirst();
        if (fitting.isEmpty()) {
            findings.add(SUBSCHEMAS_CHANGED, site, Change.BRANCH, single.site());
        }
        fitting.or(() -> nearest(branches, single).map(compare)).ifPresent(findings::addAll);
    }

    /** The branch that was most likely meant to correspond. */
    private Optional<Shape> nearest(List<Shape> branches, Shape shape) {
        comparison.budget().spend(10L * branches.size());
        return branches.stream().filter(branch -> shareAType(branch, shape)).findFirst();
    }

    private void warnOfOverlap(Combination reader) {
        if (reader.combinator() != Combinator.ONE_OF) {
            return;
        }
        comparison.budget().spend(10L * reader.branches().size());
        for (JsonType type : JsonType.ALL) {
            if (reader.branches().stream()
                            .filter(branch -> mayAllow(branch, type))
                            .count()
                    > 1) {
                findings.add("SUM_TYPE_EXTENDED", site, Change.OVERLAP);
            }
        }
    }

    private static boolean shareAType(Shape one, Shape other) {
        return JsonType.ALL.stream().anyMatch(type -> mayAllow(one, type) && mayAllow(other, type));
    }

    private static boolean mayAllow(Shape shape, JsonType type) {
        return !(shape.resolved() instanceof Shape.Plain plain) || type.isIn(plain.types());
    }
}
