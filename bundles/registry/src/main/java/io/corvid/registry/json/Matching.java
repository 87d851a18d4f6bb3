package io.corvid.registry.json;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** A maximum bipartite matching, by augmenting paths. It tries equal positions first, as branches seldom move. */
final class Matching {
    private static final int NOBODY = -1;

    private final int[] partners;
    private final int[] holders;
    private final BiPredicate<Integer, Integer> compatible;
    private final Budget budget;

    Matching(int left, int right, BiPredicate<Integer, Integer> compatible, Budget budget) {
        this.compatible = compatible;
        this.budget = budget;
        partners = new int[left];
        holders = new int[right];
        Arrays.fill(partners, NOBODY);
        Arrays.fill(holders, NOBODY);
        for (int i = 0; i < left; i++) {
            place(i, new BitSet());
        }
    }

    /** Negative if it has none. */
    int partnerOf(int left) {
        return partners[left];
    }

    /** Those on the right that have no partner. */
    IntStream spare() {
        budget.spend(holders.length);
        return IntStream.range(0, holders.length).filter(right -> holders[right] == NOBODY);
    }

    private boolean place(int left, BitSet tried) {
        budget.descend();
        boolean placed = take(left, tried, false) || take(left, tried, true);
        budget.ascend();
        return placed;
    }

    /** Takes one that is free, or else one whose holder can move. */
    private boolean take(int left, BitSet tried, boolean held) {
        for (int step = 0; step < holders.length; step++) {
            budget.spend(1);
            int right = (left + step) % holders.length;
            if (held == (holders[right] != NOBODY) && !tried.get(right) && compatible.test(left, right)) {
                tried.set(right);
                if (!held || place(holders[right], tried)) {
                    holders[right] = left;
                    partners[left] = right;
                    return true;
                }
            }
        }
        return false;
    }
}
