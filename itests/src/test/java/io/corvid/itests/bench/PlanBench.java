package io.corvid.itests.bench;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.command.CommandException;
import io.corvid.cluster.plan.Goal;
import io.corvid.cluster.plan.Plan;
import io.corvid.cluster.plan.Planner;
import io.corvid.cluster.state.Broker;
import io.corvid.cluster.state.Disks;
import io.corvid.cluster.state.Partition;
import io.corvid.cluster.state.Quorum;
import io.corvid.cluster.state.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/** Times the planning of a large cluster's rebalance. See docs/performance.md. */
public final class PlanBench {
    private static final int BROKERS = 100;
    private static final int RACKS = 3;
    private static final int TARGET_SECONDS = 10;

    private final int partitions;

    PlanBench(double scale) {
        partitions = (int) (200_000 * scale);
    }

    public static void main(String[] arguments) throws CommandException {
        new PlanBench(1).run().forEach(System.out::println);
    }

    /** The first runs in a cold JVM, as a node's first plan does. */
    List<String> run() throws CommandException {
        Set<Integer> leaving = IntStream.range(0, 10).boxed().collect(toSet());
        return List.of(
                time("Filling 10 new brokers", 90, new Goal(Set.of(), Set.of())),
                time("Draining 10 brokers", BROKERS, new Goal(leaving, leaving)),
                time("Filling 50 new brokers", 50, new Goal(Set.of(), Set.of())));
    }

    /** Each partition has a replica in each rack, on one of the first {@code used} brokers, and 1 MB to 10 GB. */
    private String time(String what, int used, Goal goal) throws CommandException {
        Random random = new Random(1);
        SortedMap<Integer, Broker> brokers = new TreeMap<>();
        IntStream.range(0, BROKERS).forEach(id -> brokers.put(id, new Broker(id, "rack" + id % RACKS, true)));
        List<Partition> all = new ArrayList<>();
        Map<Integer, Map<TopicPartition, Long>> sizes = new HashMap<>();
        for (int number = 0; number < partitions; number++) {
            TopicPartition id = new TopicPartition("topic-" + number / 40, number % 40);
            List<Integer> replicas = IntStream.range(number, number + RACKS)
                    .mapToObj(rack -> random.nextInt(used / RACKS) * RACKS + rack % RACKS)
                    .toList();
            long size = (long) Math.pow(10, 6 + 4 * random.nextDouble());
            replicas.forEach(broker ->
                    sizes.computeIfAbsent(broker, unused -> new HashMap<>()).put(id, size));
            all.add(new Partition(id, replicas, replicas, replicas.get(0), List.of(), List.of()));
        }
        long begin = System.nanoTime();
        Plan plan = Planner.plan(new Snapshot(Quorum.LOST, brokers, all), new Disks(sizes, Set.of()), goal);
        double seconds = (System.nanoTime() - begin) / 1e9;
        long fewest = IntStream.range(0, BROKERS)
                .map(id -> Math.max(
                        0,
                        plan.before().get(id).replicas() - plan.after().get(id).replicas()))
                .sum();
        return "%s of %d, with %,d partitions: %.1f s, for %,d copies where the counts alone need %,d. Under %d s: %s"
                .formatted(
                        what,
                        BROKERS,
                        partitions,
                        seconds,
                        plan.moves().stream()
                                .mapToInt(move -> move.receivers().size())
                                .sum(),
                        fewest,
                        TARGET_SECONDS,
                        seconds < TARGET_SECONDS ? "met" : "MISSED");
    }
}
