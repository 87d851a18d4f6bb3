package io.corvid.registry.json;

import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a reading schema refuses of the data that a writing one allows. Rules have the names that other registries
 * give them, which speak of the change from writer to reader.
 *
 * <p>Each pair of shapes is compared once. A pair that is met again while under way is taken to be compatible; if it
 * then is not, all that passed in the meantime is forgotten.
 */
final class Comparison {
    private static final long MAX_STEPS = 10_000_000;
    private static final int MAX_DEPTH = 500;
    private static final int PAIR_COST = 100;
    private static final int LOOKUP_COST = 10;

    private record Pair(Shape writer, Shape reader) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Pair pair && writer == pair.writer && reader == pair.reader;
        }

        @Override
        public int hashCode() {
            return 31 * System.identityHashCode(writer) + System.identityHashCode(reader);
        }
    }

    private final Direction direction;
    private final boolean lenient;
    private final Budget budget = new Budget(MAX_STEPS, MAX_DEPTH);
    private final Map<Pair, Findings> finished = new HashMap<>();
    private final List<Pair> passed = new ArrayList<>();
    /** Whether each pair under way has been taken to be compatible. */
    private final Map<Pair, Boolean> underWay = new HashMap<>();

    Comparison(Direction direction, CompatibilityPolicy policy) {
        this.direction = direction;
        lenient = policy == CompatibilityPolicy.LENIENT;
    }

    List<Difference> differences(Shape earlier, Shape later) {
        try {
            return (direction == Direction.BACKWARD ? of(earlier, later) : of(later, earlier)).worded(direction);
        } catch (Budget.ExhaustedException | StackOverflowError e) {
            Findings findings = new Findings(later.site());
            findings.add("COMPARISON_TOO_COMPLEX", later.site(), Change.TOO_COMPLEX);
            return findings.worded(direction);
        }
    }

    boolean isLenient() {
        return lenient;
    }

    Budget budget() {
        return budget;
    }

    /** Null stands for a keyword that is absent, and so allows everything. */
    boolean fits(@Nullable Shape writer, @Nullable Shape reader) {
        return reader == null
                || (writer == null ? reader.allowsAll() : of(writer, reader).areCompatible());
    }

    Findings of(Shape writer, Shape reader) {
        Pair pair = new Pair(writer.resolved(), reader.resolved());
        Findings known = finished.get(pair);
        budget.spend(known == null ? PAIR_COST : LOOKUP_COST * (1L + known.size()));
        if (known != null) {
            return known;
        }
        Findings findings = new Findings((direction == Direction.BACKWARD ? pair.reader() : pair.writer()).site());
        if (underWay.replace(pair, true) != null) {
            return findings;
        }
        underWay.put(pair, false);
        int passedBefore = passed.size();
        budget.descend();
        compare(pair.writer(), pair.reader(), findings);
        budget.ascend();
        boolean assumed = Boolean.TRUE.equals(underWay.remove(pair));
        if (findings.areCompatible()) {
            passed.add(pair);
        } else if (assumed) {
            List<Pair> doubtful = passed.subList(passedBefore, passed.size());
            doubtful.forEach(finished::remove);
            doubtful.clear();
        }
        budget.spend((long) LOOKUP_COST * findings.size());
        finished.put(pair, findings);
        return findings;
    }

    /** Compares the subschemas of a keyword that either side may lack, and names the keyword if the writer does. */
    void compareKeyword(String rule, String keyword, @Nullable Shape writer, @Nullable Shape reader, Findings found) {
        if (writer != null && reader != null) {
            found.addAll(of(writer, reader));
        } else if (!fits(writer, reader)) {
            found.add(rule, found.site().at(keyword), Change.SUBSCHEMA, keyword);
        }
    }

    private void compare(Shape writer, Shape reader, Findings findings) {
        if (writer.allowsNothing() || reader.allowsAll()) {
            return;
        }
        if (writer instanceof Shape.Plain written && reader instanceof Shape.Plain read) {
            new PlainComparison(this, findings).compare(written, read);
        } else {
            new BranchComparison(this, findings).compare(writer, reader);
        }
    }
}
