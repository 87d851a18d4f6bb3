package io.corvid.cluster.plan;

import static java.util.Comparator.comparingLong;

import io.corvid.api.command.CommandException;
import io.corvid.cluster.state.Broker;
import io.corvid.cluster.state.Disks;
import io.corvid.cluster.state.Partition;
import io.corvid.cluster.state.Snapshot;
import io.corvid.credentials.Nouns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Empties the brokers that are to be drained, spreads partitions over racks, and evens out replicas and leaders. */
public final class Planner {
    private final Snapshot cluster;
    private final Disks disks;
    private final Goal goal;
    private final List<Broker> brokers;
    private final List<Draft> drafts = new ArrayList<>();

    private Planner(Snapshot cluster, Disks disks, Goal goal) {
        this.cluster = cluster;
        this.disks = disks;
        this.goal = goal;
        brokers = List.copyOf(cluster.brokers().values());
        int[] ids = brokers.stream().mapToInt(Broker::id).toArray();
        Map<String, Integer> topics = new HashMap<>();
        for (Partition partition : cluster.partitions()) {
            drafts.add(new Draft(
                    drafts.size(),
                    partition,
                    partition.replicas().stream()
                            .mapToLong(broker -> disks.size(broker, partition.id()))
                            .max()
                            .orElse(0),
                    topics.computeIfAbsent(partition.id().topic(), unused -> topics.size()),
                    partition.target().stream()
                            .mapToInt(broker -> Arrays.binarySearch(ids, broker))
                            .toArray()));
        }
    }

    /** Throws if the brokers that remain are too few for some partition's replicas. */
    public static Plan plan(Snapshot cluster, Disks disks, Goal goal) throws CommandException {
        return new Planner(cluster, disks, goal).plan();
    }

    private Plan plan() throws CommandException {
        List<Plan.Share> before = shares(draft -> draft.partition.leader());
        List<Draft> free =
                drafts.stream().filter(draft -> !isPinned(draft.partition)).toList();
        for (Draft draft : free) {
            for (int place = 0; place < draft.brokers.length; place++) {
                draft.movable.set(place, !goal.isDrain() || mustLeave(draft.brokers[place]));
            }
        }
        List<String> racks = brokers.stream().map(Broker::rack).toList();
        Replicas replicas =
                new Replicas(drafts, racks.stream().mapToInt(racks::indexOf).toArray(), this::takes);
        for (Draft draft :
                largestFirst(free, draft -> IntStream.of(draft.brokers).anyMatch(this::mustLeave))) {
            if (!replicas.evacuate(draft, this::mustLeave)) {
                throw new CommandException("The topic " + draft.partition.id().topic() + " has "
                        + Nouns.count(draft.brokers.length, "replica")
                        + ", and too few brokers would be left for them. Add a broker first.");
            }
        }
        if (!goal.isDrain() && replicas.hasSeveralRacks()) {
            free.forEach(replicas::spread);
        }
        replicas.even();
        new Leaders(drafts, brokers.size(), this::takes, Draft::isConcerned).even();
        return new Plan(
                free.stream()
                        .filter(Draft::isConcerned)
                        .flatMap(draft -> moveOf(draft).stream())
                        .toList(),
                before,
                shares(draft ->
                        draft.isConcerned() ? brokers.get(draft.brokers[0]).id() : draft.partition.leader()),
                cluster.where(this::isPinned));
    }

    private static List<Draft> largestFirst(List<Draft> drafts, Predicate<Draft> wanted) {
        return drafts.stream()
                .filter(wanted)
                .sorted(comparingLong(draft -> -draft.size))
                .toList();
    }

    /** Kafka refuses a list of replicas that has a cordoned broker, even one that is on it already. */
    private boolean isPinned(Partition partition) {
        return partition.isOffline()
                || partition.isMoving()
                || partition.replicas().stream()
                        .anyMatch(broker ->
                                (!cluster.isLive(broker) || disks.cordoned().contains(broker)) && !leaves(broker));
    }

    private boolean mustLeave(int broker) {
        return leaves(brokers.get(broker).id());
    }

    private boolean leaves(int id) {
        return goal.isDrain() ? goal.draining().contains(id) : goal.drained().contains(id);
    }

    private boolean takes(int broker) {
        Broker known = brokers.get(broker);
        return known.live() && !goal.excludes(known.id()) && !disks.cordoned().contains(known.id());
    }

    private Optional<Move> moveOf(Draft draft) {
        Partition now = draft.partition;
        List<Integer> to = IntStream.of(draft.brokers)
                .mapToObj(broker -> brokers.get(broker).id())
                .toList();
        return to.equals(now.replicas()) && !now.awaitsPreferredLeader()
                ? Optional.empty()
                : Optional.of(new Move(now.id().topic(), now.id().partition(), now.replicas(), to, draft.size));
    }

    private List<Plan.Share> shares(ToIntFunction<Draft> leader) {
        int[] replicas = new int[brokers.size()];
        long[] bytes = new long[brokers.size()];
        Map<Integer, Integer> leaders = new HashMap<>();
        for (Draft draft : drafts) {
            for (int broker : draft.brokers) {
                replicas[broker]++;
                bytes[broker] += draft.size;
            }
            leaders.merge(leader.applyAsInt(draft), 1, Integer::sum);
        }
        return IntStream.range(0, brokers.size())
                .mapToObj(each -> new Plan.Share(
                        brokers.get(each).id(),
                        brokers.get(each).rack(),
                        replicas[each],
                        leaders.getOrDefault(brokers.get(each).id(), 0),
                        bytes[each]))
                .toList();
    }
}
