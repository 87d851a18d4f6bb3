package io.corvid.cluster.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Chooses each partition's preferred leader among its replicas, which moves no data. */
final class Leaders implements Evener.Rules {
    private final List<Pile> open;
    private final Evener evener;

    /** By two brokers: of how many partitions the first may hand the lead to the second. */
    private final int[][] shared;

    Leaders(List<Draft> drafts, int brokers, IntPredicate takes, Predicate<Draft> mayChange) {
        shared = new int[brokers][brokers];
        List<Pile> piles = IntStream.range(0, brokers).mapToObj(Pile::new).toList();
        for (Draft draft : drafts) {
            boolean movable = mayChange.test(draft);
            piles.get(draft.brokers[0]).add(draft, movable);
            countShares(draft, movable ? 1 : 0);
        }
        open = piles.stream().filter(pile -> takes.test(pile.broker)).toList();
        evener = new Evener(open, this);
    }

    void even() {
        do {
            evener.even();
        } while (relayAll());
    }

    private boolean relayAll() {
        boolean moved = false;
        for (Pile from : open) {
            while (relay(from)) {
                moved = true;
            }
        }
        return moved;
    }

    /** Two brokers that share no partition are evened out through others, each of which takes one and gives one. */
    private boolean relay(Pile from) {
        Map<Pile, Pile> reachedFrom = new HashMap<>(Map.of(from, from));
        for (Queue<Pile> next = new ArrayDeque<>(List.of(from)); !next.isEmpty(); ) {
            Pile via = next.remove();
            if (from.count() - via.count() > 1) {
                for (Pile to = via; !to.equals(from); to = requireNonNull(reachedFrom.get(to))) {
                    evener.narrowCounts(requireNonNull(reachedFrom.get(to)), to);
                }
                return true;
            }
            for (Pile to : open) {
                if (connects(via, to) && reachedFrom.putIfAbsent(to, via) == null) {
                    next.add(to);
                }
            }
        }
        return false;
    }

    private void countShares(Draft draft, int change) {
        for (int place = 1; place < draft.brokers.length; place++) {
            shared[draft.brokers[0]][draft.brokers[place]] += change;
        }
    }

    @Override
    public boolean connects(Pile from, Pile to) {
        return shared[from.broker][to.broker] > 0;
    }

    @Override
    public boolean allows(Draft draft, Pile from, Pile to) {
        return draft.placeOf(to.broker) >= 0;
    }

    @Override
    public void move(Draft draft, Pile from, Pile to) {
        countShares(draft, -1);
        from.remove(draft);
        draft.brokers[draft.placeOf(to.broker)] = from.broker;
        draft.brokers[0] = to.broker;
        to.add(draft, true);
        countShares(draft, 1);
    }
}
