package io.corvid.cluster.plan;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;

/**
 * Evens piles out, first by count and then by size. Every step narrows the counts, or else keeps them and narrows the
 * sizes, so it ends; and it ends only where no step is left, so a second plan is empty.
 */
final class Evener {
    /** Piles are even in size if they differ by no more than a tenth of the mean, or by this. */
    private static final long LEAST_GAP = 1 << 20;

    /** A step must narrow a gap by a quarter of the bytes that it moves. */
    private static final int WORTHWHILE = 4;

    /** What may move where, and the moving. */
    interface Rules {
        /** It is quick, and false only if nothing in the one pile may go to the other. */
        boolean connects(Pile from, Pile to);

        boolean allows(Draft draft, Pile from, Pile to);

        void move(Draft draft, Pile from, Pile to);
    }

    private final List<Pile> piles;
    private final Rules rules;
    private final long tolerance;

    Evener(List<Pile> piles, Rules rules) {
        this.piles = piles;
        this.rules = rules;
        tolerance = Math.max(LEAST_GAP, piles.stream().mapToLong(Pile::bytes).sum() / Math.max(1, piles.size()) / 10);
    }

    void even() {
        boolean moved = true;
        while (moved) {
            moved = pass(Pile::count, 1, this::narrowCounts) || pass(Pile::bytes, tolerance, this::narrowSizes);
        }
    }

    /** Always from the largest pile that can give, to the smallest that can take from it. */
    private boolean pass(ToLongFunction<Pile> measure, long slack, BiPredicate<Pile, Pile> narrow) {
        List<Pile> ascending = new ArrayList<>(piles);
        Set<Pile> stuck = new HashSet<>();
        boolean moved = false;
        while (stuck.size() < piles.size()) {
            ascending.sort(comparingLong(measure).thenComparingLong(Pile::bytes).thenComparingInt(pile -> pile.broker));
            int largest = ascending.size() - 1;
            while (stuck.contains(ascending.get(largest))) {
                largest--;
            }
            Pile from = ascending.get(largest);
            if (ascending.stream()
                    .takeWhile(to -> measure.applyAsLong(from) - measure.applyAsLong(to) > slack)
                    .anyMatch(to -> rules.connects(from, to) && narrow.test(from, to))) {
                moved = true;
            } else {
                stuck.add(from);
            }
        }
        return moved;
    }

    /** Of the size at which the two would become even in both respects at once. */
    boolean narrowCounts(Pile from, Pile to) {
        long ideal = Math.max(0, from.bytes() - to.bytes()) / Math.max(1, from.count() - to.count());
        Optional<Draft> draft = pick(ideal, from, to);
        draft.ifPresent(chosen -> rules.move(chosen, from, to));
        return draft.isPresent();
    }

    private boolean narrowSizes(Pile from, Pile to) {
        long gap = from.bytes() - to.bytes();
        Draft single = from.count() > to.count() ? pick(gap / 2, from, to).orElse(null) : null;
        if (single != null && isWorthwhile(gap, single.size, 0)) {
            rules.move(single, from, to);
            return true;
        }
        Draft small = rules.connects(to, from) ? pick(0, to, from).orElse(null) : null;
        Draft large =
                small == null ? null : pick(small.size + gap / 2, from, to).orElse(null);
        if (small == null || large == null || !isWorthwhile(gap, large.size, small.size)) {
            return false;
        }
        rules.move(large, from, to);
        rules.move(small, to, from);
        return true;
    }

    private static boolean isWorthwhile(long gap, long there, long back) {
        long gain = gap - Math.abs(gap - 2 * (there - back));
        return gain > 0 && gain * WORTHWHILE >= there + back;
    }

    private Optional<Draft> pick(long ideal, Pile from, Pile to) {
        return from.pick(ideal, to, draft -> rules.allows(draft, from, to));
    }
}
