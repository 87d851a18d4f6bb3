package io.corvid.cluster.move;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.corvid.cluster.plan.Move;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The two ends at which Kafka throttles replication. A replica that is in sync is never throttled. */
enum Side {
    LEADER("leader"),
    FOLLOWER("follower");

    /** A broker's setting. */
    final String rate;

    /** A topic's setting: {@code PARTITION:BROKER} with commas between them, or {@code *}. */
    final String replicas;

    Side(String prefix) {
        rate = prefix + ".replication.throttled.rate";
        replicas = prefix + ".replication.throttled.replicas";
    }

    static Set<String> parse(String list) {
        return Stream.of(list.split(",", -1))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .collect(toCollection(TreeSet::new));
    }

    /** The entries that throttle these moves. */
    Set<String> entries(Collection<Move> moves) {
        return moves.stream()
                .flatMap(move -> (this == LEADER ? move.from() : move.receivers())
                        .stream().map(broker -> move.partition() + ":" + broker))
                .collect(toSet());
    }

    /** A topic's list with the entries of {@code wanted}, no others of {@code all}, and whatever is not the job's. */
    Set<String> revise(Set<String> present, Set<String> foreign, Collection<Move> all, Collection<Move> wanted) {
        Set<String> next = new TreeSet<>(present);
        if (!present.contains("*")) {
            Set<String> own = new HashSet<>(entries(all));
            own.removeAll(foreign);
            next.removeAll(own);
            next.addAll(entries(wanted));
        }
        return next;
    }
}
