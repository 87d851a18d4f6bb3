package io.corvid.cluster.plan;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.command.CommandException;
import io.corvid.cluster.state.Clusters;
import io.corvid.cluster.state.Disks;
import io.corvid.cluster.state.Partition;
import io.corvid.cluster.state.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private static final Goal EVEN = new Goal(Set.of(), Set.of());
    private static final Disks EMPTY = new Disks(Map.of(), Set.of());
    private static final long MB = 1 << 20;

    /** Partitions lie on some of the brokers only, and pay no heed to racks. */
    private static Snapshot random(Random random, int racks) {
        int brokers = 4 + random.nextInt(8);
        Clusters cluster = new Clusters();
        IntStream.rangeClosed(1, brokers).forEach(id -> cluster.broker(id * 3, "rack" + random.nextInt(racks), true));
        List<Integer> used = new ArrayList<>(IntStream.rangeClosed(1, 3 + random.nextInt(brokers - 2))
                .map(id -> id * 3)
                .boxed()
                .toList());
        for (int topic = random.nextInt(12); topic >= 0; topic--) {
            int replicas = 1 + random.nextInt(3);
            for (int partition = random.nextInt(15); partition >= 0; partition--) {
                Collections.shuffle(used, random);
                cluster.partition(
                        "t" + topic,
                        used.stream().limit(replicas).mapToInt(id -> id).toArray());
            }
        }
        return cluster.snapshot();
    }

    private static Disks sized(Snapshot cluster, ToLongFunction<Partition> size) {
        Map<TopicPartition, Long> sizes =
                cluster.partitions().stream().collect(toMap(Partition::id, size::applyAsLong));
        return new Disks(cluster.brokers().keySet().stream().collect(toMap(id -> id, id -> sizes)), Set.of());
    }

    private static Snapshot after(Snapshot cluster, Plan plan) {
        Map<TopicPartition, List<Integer>> moved = plan.moves().stream().collect(toMap(Move::id, Move::to));
        return new Snapshot(
                cluster.quorum(),
                cluster.brokers(),
                cluster.partitions().stream()
                        .map(each -> {
                            List<Integer> replicas = moved.getOrDefault(each.id(), each.replicas());
                            return new Partition(each.id(), replicas, replicas, replicas.get(0), List.of(), List.of());
                        })
                        .toList());
    }

    private static long racks(Snapshot cluster, Collection<Integer> brokers) {
        return brokers.stream()
                .map(id -> cluster.brokers().get(id).rack())
                .distinct()
                .count();
    }

    private static long spread(Plan plan, ToLongFunction<Plan.Share> measure) {
        LongSummaryStatistics all = plan.after().stream().mapToLong(measure).summaryStatistics();
        return all.getMax() - all.getMin();
    }

    private static int copies(Plan plan) {
        return plan.moves().stream().mapToInt(move -> move.receivers().size()).sum();
    }

    @Property(seed = "9", tries = 400)
    void aPlanKeepsReplicationFactorsSpreadsOverAllTheRacksThatItCanAndLeavesNothingToDo(@ForAll long seed)
            throws CommandException {
        Random random = new Random(seed);
        Snapshot before = random(random, 1 + random.nextInt(4));
        Disks disks = sized(before, partition -> (long) (MB * Math.pow(10, 4 * random.nextDouble())));

        Snapshot after = after(before, Planner.plan(before, disks, EVEN));

        for (int i = 0; i < before.partitions().size(); i++) {
            List<Integer> replicas = after.partitions().get(i).replicas();
            assertThat(replicas)
                    .doesNotHaveDuplicates()
                    .hasSameSizeAs(before.partitions().get(i).replicas());
            assertThat(racks(after, replicas))
                    .isEqualTo(Math.min(
                            replicas.size(), racks(after, after.brokers().keySet())));
        }
        assertThat(Planner.plan(after, disks, EVEN).moves()).isEmpty();
    }

    @Property(seed = "9", tries = 400)
    void aDrainCopiesOnlyThatBrokersReplicasAndKeepsTheRackSpreadThatTheRestAllows(@ForAll long seed)
            throws CommandException {
        Random random = new Random(seed);
        Snapshot before = random(random, 1 + random.nextInt(4));
        int leaving = 3 * (1 + random.nextInt(3));
        Set<Integer> rest = new HashSet<>(before.brokers().keySet());
        rest.remove(leaving);

        Plan plan = Planner.plan(
                before,
                sized(before, partition -> MB * random.nextInt(500)),
                new Goal(Set.of(leaving), Set.of(leaving)));

        assertThat(plan.moves().stream().map(Move::id))
                .containsExactlyElementsOf(
                        before.where(partition -> partition.replicas().contains(leaving)));
        assertThat(plan.moves()).allSatisfy(move -> {
            assertThat(move.to())
                    .doesNotHaveDuplicates()
                    .hasSameSizeAs(move.from())
                    .doesNotContain(leaving);
            assertThat(move.receivers()).hasSize(1);
            assertThat(racks(before, move.to()))
                    .isGreaterThanOrEqualTo(Math.min(racks(before, move.from()), racks(before, rest)));
        });
    }

    @Property(seed = "9", tries = 400)
    void withNoRacksAndEqualSizesCountsEndWithinOneByTheFewestCopiesPossible(@ForAll long seed)
            throws CommandException {
        Plan plan = Planner.plan(random(new Random(seed), 1), EMPTY, EVEN);

        int[] held =
                plan.before().stream().mapToInt(Plan.Share::replicas).sorted().toArray();
        int total = IntStream.of(held).sum();
        int fewest = IntStream.range(0, held.length)
                .map(i -> Math.max(0, held[i] - total / held.length - (i >= held.length - total % held.length ? 1 : 0)))
                .sum();
        assertThat(spread(plan, Plan.Share::replicas)).isLessThanOrEqualTo(1);
        assertThat(copies(plan)).isEqualTo(fewest);
    }

    @Test
    void aNewBrokerGetsItsShareOfEveryTopicAndOfTheLeaders() throws CommandException {
        Clusters cluster = Clusters.of(1, 2, 3, 4);
        for (int i = 0; i < 48; i++) {
            cluster.partition("t" + i / 12, 1 + i % 3, 1 + (i + 1) % 3, 1 + (i + 2) % 3);
        }

        Plan plan = Planner.plan(cluster.snapshot(), EMPTY, EVEN);

        assertThat(plan.after()).allMatch(share -> share.replicas() == 36 && share.leaders() == 12);
        assertThat(plan.moves().stream()
                        .filter(move -> move.to().contains(4))
                        .collect(groupingBy(Move::topic, counting()))
                        .values())
                .hasSize(4)
                .allMatch(count -> count >= 8 && count <= 10);
    }

    @Test
    void brokersWithEqualCountsSwapLargePartitionsForSmallOnes() throws CommandException {
        Clusters cluster = Clusters.of(1, 2);
        IntStream.range(0, 10).forEach(i -> cluster.partition("large", 1).partition("small", 2));
        Snapshot before = cluster.snapshot();

        Plan plan = Planner.plan(
                before, sized(before, partition -> partition.id().topic().equals("large") ? 100 * MB : MB), EVEN);

        assertThat(plan.after()).allMatch(share -> share.replicas() == 10 && share.bytes() == 505 * MB);
    }

    @Test
    void leadersPassThroughBrokersInBetween() {
        Snapshot cluster = Clusters.of(1, 2, 3, 4)
                .partition("t", 1, 2)
                .partition("t", 1, 2)
                .partition("t", 2, 3)
                .partition("t", 3, 4)
                .snapshot();
        List<Draft> drafts = cluster.partitions().stream()
                .map(each -> new Draft(
                        each.id().partition(),
                        each,
                        0,
                        0,
                        each.replicas().stream().mapToInt(id -> id - 1).toArray()))
                .toList();

        new Leaders(drafts, 4, any -> true, any -> true).even();

        assertThat(drafts).extracting(draft -> draft.brokers[0]).containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void whatIsOfflineOrMovingOrOnABrokerThatIsDownStaysAndCordonedOrDrainedBrokersGetNothing()
            throws CommandException {
        Clusters cluster = Clusters.of(1, 2, 4, 5, 6)
                .broker(3, "", false)
                .partition("offline", -3)
                .partition("degraded", 1, -3)
                .partition("cordoned", 1, 5)
                .with(new Partition(
                        new TopicPartition("moving", 0), List.of(2, 1), List.of(1), 1, List.of(2), List.of(1)));
        IntStream.range(0, 9).forEach(i -> cluster.partition("free", 1));

        Plan plan = Planner.plan(cluster.snapshot(), new Disks(Map.of(), Set.of(5)), new Goal(Set.of(), Set.of(6)));

        assertThat(plan.pinned())
                .extracting(TopicPartition::topic)
                .containsExactly("offline", "degraded", "cordoned", "moving");
        assertThat(plan.moves()).isNotEmpty().allSatisfy(move -> {
            assertThat(move.topic()).isEqualTo("free");
            assertThat(move.to()).isSubsetOf(2, 4);
        });
    }

    @Test
    void aBrokerThatIsDownCanBeDrainedButNotBelowTheReplicationFactor() throws CommandException {
        Goal goal = new Goal(Set.of(3), Set.of(3));
        Clusters cluster = Clusters.of(1, 2).broker(3, "", false).partition("two", -3, 1);
        assertThat(Planner.plan(cluster.snapshot(), EMPTY, goal).moves())
                .singleElement()
                .satisfies(move -> assertThat(move.to()).containsExactlyInAnyOrder(1, 2));

        assertThatThrownBy(
                        () -> Planner.plan(cluster.partition("three", 1, 2, -3).snapshot(), EMPTY, goal))
                .hasMessageContainingAll("three has 3 replicas", "Add a broker");
    }
}
