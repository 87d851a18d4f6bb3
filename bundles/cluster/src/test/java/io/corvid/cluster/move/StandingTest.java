package io.corvid.cluster.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.cluster.plan.Move;
import io.corvid.cluster.state.Clusters;
import io.corvid.cluster.state.Partition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandingTest {
    private static Move move(String topic, int partition, long size) {
        return new Move(topic, partition, List.of(1, 2), List.of(3, 2), size);
    }

    @Test
    void theClusterAloneTellsHowFarEachMoveIs() {
        List<Move> moves = Stream.of("arrived", "flying", "waiting", "taken", "deleted")
                .map(topic -> move(topic, 0, 1))
                .toList();
        Clusters cluster = Clusters.of(1, 2, 3, 4)
                .partition("arrived", 3, 2)
                .partition("waiting", 1, 2)
                .partition("taken", 4, 2)
                .with(new Partition(
                        new TopicPartition("flying", 0), List.of(3, 2, 1), List.of(1), 1, List.of(3), List.of(1)));

        Standing standing = Standing.of(moves, cluster.snapshot().partitions());

        assertThat(List.of(standing.arrived(), standing.flying(), standing.waiting(), standing.overtaken()))
                .containsExactly(moves.subList(0, 1), moves.subList(1, 2), moves.subList(2, 3), moves.subList(3, 5));
        assertThat(standing.next(Set.of(1, 2))).as("with the receiver down").isEmpty();
        assertThat(standing.toThrottle(standing.next(Set.of(1, 2, 3))))
                .as("the old replica on 2 recovers at full speed")
                .isEqualTo(Map.of(Side.FOLLOWER, moves.subList(1, 3), Side.LEADER, moves.subList(2, 3)));
    }

    @ParameterizedTest
    @CsvSource({"1, 20", "600000000, 2", "5000000000, 1"})
    void aBrokerGetsOnlySoMuchAtOnce(long size, int expected) {
        Clusters cluster = Clusters.of(1, 2, 3);
        IntStream.range(0, 30).forEach(i -> cluster.partition("t", 1, 2));

        assertThat(Standing.of(
                                IntStream.range(0, 30)
                                        .mapToObj(i -> move("t", i, size))
                                        .toList(),
                                cluster.snapshot().partitions())
                        .next(Set.of(1, 2, 3)))
                .hasSize(expected);
    }

    @Test
    void aListOfThrottledReplicasLosesOnlyTheJobsOwnEntries() {
        List<Move> all = List.of(move("t", 0, 1), move("t", 1, 1));

        assertThat(Side.LEADER.revise(Side.parse("0:1, 0:2,7:1"), Set.of("0:2"), all, all.subList(1, 2)))
                .containsExactly("0:2", "1:1", "1:2", "7:1");
        assertThat(Side.FOLLOWER.revise(Set.of("0:3", "1:3"), Set.of(), all, List.of()))
                .isEmpty();
        assertThat(Side.FOLLOWER.revise(Set.of("*"), Set.of("*"), all, all)).containsExactly("*");
    }
}
