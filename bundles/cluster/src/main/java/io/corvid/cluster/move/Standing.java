package io.corvid.cluster.move;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.cluster.plan.Move;
import io.corvid.cluster.state.Partition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * How far each move of a round is. It is read from the cluster alone, so any node can go on from it.
 *
 * @param arrived where they should be
 * @param flying being copied
 * @param waiting yet to begin
 * @param overtaken deleted, or moved by somebody else, and so left alone
 */
public record Standing(
        List<Move> arrived,
        List<Move> flying,
        List<Move> waiting,
        List<Move> overtaken,
        Map<TopicPartition, Partition> partitions) {
    /** So that some partitions are soon done, and a cancelled job wastes little. */
    private static final int MOST_TO_ONE_BROKER = 20;

    private static final long MOST_BYTES_TO_ONE_BROKER = 1L << 30;
    private static final int MOST_AT_ONCE = 500;

    public static Standing of(Collection<Move> moves, List<Partition> found) {
        Standing standing = new Standing(
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>(),
                found.stream().collect(toMap(Partition::id, each -> each)));
        moves.forEach(move -> standing.listFor(move).add(move));
        return standing;
    }

    private List<Move> listFor(Move move) {
        Partition now = partitions.get(move.id());
        if (now != null && now.target().equals(move.to())) {
            return now.isMoving() ? flying : arrived;
        }
        return now != null && !now.isMoving() && now.replicas().equals(move.from()) ? waiting : overtaken;
    }

    /** The moves to begin now. */
    List<Move> next(Set<Integer> live) {
        Map<Integer, List<Move>> incoming = new HashMap<>();
        Function<Integer, List<Move>> to = broker -> incoming.computeIfAbsent(broker, unused -> new ArrayList<>());
        flying.forEach(
                move -> move.receivers().forEach(broker -> to.apply(broker).add(move)));
        List<Move> next = new ArrayList<>();
        for (Move move : waiting) {
            if (next.size() < MOST_AT_ONCE
                    && !now(move).isOffline()
                    && move.receivers().stream()
                            .allMatch(broker -> live.contains(broker) && hasRoom(to.apply(broker)))) {
                move.receivers().forEach(broker -> to.apply(broker).add(move));
                next.add(move);
            }
        }
        return next;
    }

    private static boolean hasRoom(List<Move> incoming) {
        return incoming.size() < MOST_TO_ONE_BROKER
                && incoming.stream().mapToLong(Move::size).sum() < MOST_BYTES_TO_ONE_BROKER;
    }

    /** A leader's throttle slows every replica that is behind, so it is lifted while an old one is. */
    Map<Side, List<Move>> toThrottle(List<Move> beginning) {
        List<Move> all = Stream.concat(flying.stream(), beginning.stream())
                .sorted(comparing(Move::topic).thenComparing(Move::partition))
                .toList();
        return Map.of(
                Side.FOLLOWER,
                all,
                Side.LEADER,
                all.stream().filter(move -> !now(move).isUnderReplicated()).toList());
    }

    Set<TopicPartition> toElect() {
        return arrived.stream()
                .filter(move -> now(move).awaitsPreferredLeader())
                .map(Move::id)
                .collect(toSet());
    }

    /** The brokers that are down and should get a replica. */
    public Set<Integer> awaited(Set<Integer> live) {
        return Stream.concat(flying.stream(), waiting.stream())
                .flatMap(move -> move.receivers().stream())
                .filter(broker -> !live.contains(broker))
                .collect(toCollection(TreeSet::new));
    }

    public boolean isOver() {
        return flying.isEmpty() && waiting.isEmpty();
    }

    private Partition now(Move move) {
        return requireNonNull(partitions.get(move.id()));
    }
}
