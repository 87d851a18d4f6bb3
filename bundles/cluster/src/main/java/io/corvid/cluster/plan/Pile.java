package io.corvid.cluster.plan;

import static java.util.Comparator.comparingInt;
import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** The replicas, or the leaders, that one broker has. */
final class Pile {
    /** Among so many that are about equally good by size, the topic decides. */
    private static final int CHOICES = 16;

    private static final long NEGLIGIBLE_BYTES = 64 << 10;

    /** Equal sizes come in a scattered order, so that no topic moves as a whole. */
    private record Key(long size, int scatter) implements Comparable<Key> {
        @Override
        public int compareTo(Key other) {
            return size == other.size ? Integer.compare(scatter, other.scatter) : Long.compare(size, other.size);
        }
    }

    final int broker;
    private final TreeMap<Key, Draft> movable = new TreeMap<>();
    private final Map<Integer, Integer> byTopic = new HashMap<>();
    private int count;
    private long bytes;

    Pile(int broker) {
        this.broker = broker;
    }

    int count() {
        return count;
    }

    long bytes() {
        return bytes;
    }

    int movableCount() {
        return movable.size();
    }

    void add(Draft draft, boolean mayMove) {
        tally(draft, 1);
        if (mayMove) {
            movable.put(key(draft), draft);
        }
    }

    void remove(Draft draft) {
        tally(draft, -1);
        movable.remove(key(draft));
    }

    private void tally(Draft draft, int change) {
        count += change;
        bytes += change * draft.size;
        byTopic.merge(draft.topic, change, Integer::sum);
    }

    private static Key key(Draft draft) {
        return new Key(draft.size, draft.number * 0x9E3779B1);
    }

    /** The one to hand to {@code receiver}: of about the ideal size, and of a topic that it has less of. */
    Optional<Draft> pick(long ideal, Pile receiver, Predicate<Draft> allowed) {
        Key probe = new Key(ideal, 0);
        List<Draft> near = new ArrayList<>();
        collect(movable.headMap(probe, false).descendingMap().values(), allowed, near);
        collect(movable.tailMap(probe, true).values(), allowed, near);
        ToLongFunction<Draft> distance = draft -> Math.abs(draft.size - ideal);
        return near.stream()
                .min(comparingLong(distance))
                .flatMap(best -> near.stream()
                        .filter(draft -> Math.abs(draft.size - best.size) <= best.size / 8 + NEGLIGIBLE_BYTES)
                        .min(comparingInt((Draft draft) -> receiver.countOf(draft) - countOf(draft))
                                .thenComparingLong(distance)));
    }

    private static void collect(Collection<Draft> drafts, Predicate<Draft> allowed, List<Draft> into) {
        int enough = into.size() + CHOICES / 2;
        for (Iterator<Draft> each = drafts.iterator(); each.hasNext() && into.size() < enough; ) {
            Draft draft = each.next();
            if (allowed.test(draft)) {
                into.add(draft);
            }
        }
    }

    private int countOf(Draft draft) {
        return byTopic.getOrDefault(draft.topic, 0);
    }
}
