package io.corvid.cluster.plan;

import static java.util.Comparator.comparingInt;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Places replicas. None goes where its partition's replicas would be less spread over racks, unless it must go. */
final class Replicas implements Evener.Rules {
    private final List<Pile> piles;
    private final List<Pile> open;
    private final int[] racks;

    /** By broker and rack: how many of the broker's movable replicas may not go to that rack. */
    private final int[][] barred;

    /** {@code racks} has a number below the number of brokers for each broker. */
    Replicas(List<Draft> drafts, int[] racks, IntPredicate takes) {
        this.racks = racks;
        barred = new int[racks.length][racks.length];
        piles = IntStream.range(0, racks.length).mapToObj(Pile::new).toList();
        open = piles.stream().filter(pile -> takes.test(pile.broker)).toList();
        for (Draft draft : drafts) {
            for (int broker : draft.brokers) {
                piles.get(broker).add(draft, draft.movable.get(draft.placeOf(broker)));
            }
            countBars(draft, 1);
        }
    }

    /** Takes the draft's replicas off the brokers that must be emptied. False if too few others are left. */
    boolean evacuate(Draft draft, IntPredicate mustLeave) {
        for (int broker : draft.brokers.clone()) {
            if (mustLeave.test(broker)) {
                Optional<Pile> best = leastCrowded(draft, mustLeave.negate());
                if (best.isEmpty()) {
                    return false;
                }
                move(draft, piles.get(broker), best.get());
            }
        }
        return true;
    }

    /** Takes replicas that share a rack to racks that have none. */
    void spread(Draft draft) {
        while (true) {
            Pile from = IntStream.of(draft.brokers)
                    .filter(broker -> inRack(draft, broker, any -> true) > 1)
                    .mapToObj(piles::get)
                    .max(comparingInt(Pile::count))
                    .orElse(null);
            Pile to = from == null ? null : leastCrowded(draft, any -> true).orElse(null);
            if (from == null || to == null || inRack(draft, to.broker, any -> true) > 0) {
                return;
            }
            move(draft, from, to);
        }
    }

    boolean hasSeveralRacks() {
        return open.stream().map(pile -> racks[pile.broker]).distinct().count() > 1;
    }

    void even() {
        new Evener(open, this).even();
    }

    private Optional<Pile> leastCrowded(Draft draft, IntPredicate staying) {
        return open.stream()
                .filter(pile -> draft.placeOf(pile.broker) < 0)
                .min(comparingInt((Pile pile) -> inRack(draft, pile.broker, staying))
                        .thenComparingInt(Pile::count)
                        .thenComparingLong(Pile::bytes));
    }

    /** How many of the draft's replicas that count are in the rack of this broker. */
    private int inRack(Draft draft, int broker, IntPredicate counts) {
        int found = 0;
        for (int other : draft.brokers) {
            found += racks[other] == racks[broker] && counts.test(other) ? 1 : 0;
        }
        return found;
    }

    private boolean isBarred(Draft draft, int from, int to) {
        return racks[from] != racks[to] && inRack(draft, to, any -> true) >= inRack(draft, from, any -> true);
    }

    private void countBars(Draft draft, int change) {
        for (int from : draft.brokers) {
            for (int place = 0; place < draft.brokers.length && draft.movable.get(draft.placeOf(from)); place++) {
                if (isFirstOfItsRack(draft, place) && isBarred(draft, from, draft.brokers[place])) {
                    barred[from][racks[draft.brokers[place]]] += change;
                }
            }
        }
    }

    private boolean isFirstOfItsRack(Draft draft, int place) {
        for (int earlier = 0; earlier < place; earlier++) {
            if (racks[draft.brokers[earlier]] == racks[draft.brokers[place]]) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean connects(Pile from, Pile to) {
        return barred[from.broker][racks[to.broker]] < from.movableCount();
    }

    @Override
    public boolean allows(Draft draft, Pile from, Pile to) {
        return draft.placeOf(to.broker) < 0 && !isBarred(draft, from.broker, to.broker);
    }

    @Override
    public void move(Draft draft, Pile from, Pile to) {
        countBars(draft, -1);
        from.remove(draft);
        draft.brokers[draft.placeOf(from.broker)] = to.broker;
        to.add(draft, true);
        countBars(draft, 1);
    }
}
