package io.corvid.cluster.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.cluster.state.Clusters;
import io.corvid.cluster.state.Partition;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
    private static Makeup makeup(Map<String, String> ofAll, Map<String, String> ofRole) {
        return new Makeup(new TreeMap<>(ofAll), new TreeMap<>(ofRole));
    }

    @Test
    void eachKindOfTroubleIsNamedAndAReplicaThatIsBeingAddedIsNone() {
        Clusters cluster = Clusters.of(1, 2)
                .broker(3, "", false)
                .voters(1, 1, 2, -3)
                .partition("a", -3)
                .partition("b", 1, -2, -3)
                .partition("c", 1, 2, -3)
                .with(new Partition(
                        new TopicPartition("moving", 0), List.of(2, 1), List.of(1), 1, List.of(2), List.of(1)));

        Diagnosis diagnosis =
                Diagnosis.of(cluster.snapshot(), Map.of("b", 2, "c", 2, "moving", 2), Set.of(2), new TreeMap<>());

        assertThat(diagnosis.healthy()).isFalse();
        assertThat(diagnosis.offline()).containsExactly("a-0");
        assertThat(diagnosis.belowMinimum()).containsExactly("b-0");
        assertThat(diagnosis.underReplicated()).containsExactly("b-0", "c-0");
        assertThat(diagnosis.nodes()).extracting(Diagnosis.NodeState::state).containsExactly("up", "up", "down");
        assertThat(String.join(" ", diagnosis.problems()))
                .contains("Controller 3", "Not serving: broker 3", "runs on node 2");
    }

    @Test
    void controllersMustHaveTheBrokersAuthorizersButNotTheirOtherPlugins() {
        Makeup broker = makeup(Map.of("the plugin gate", "1.0"), Map.of("the plugin picky", "1.0"));
        SortedMap<Integer, Makeup> nodes = new TreeMap<>(Map.of(1, makeup(Map.of(), Map.of()), 2, broker, 3, broker));

        assertThat(Makeup.differences(nodes, Set.of(2, 3)))
                .singleElement()
                .asString()
                .isEqualTo("Nodes differ in the plugin gate: 1.0 on nodes 2 and 3; none on node 1.");
        assertThat(Makeup.differences(nodes, Set.of(1, 2, 3))).hasSize(2);
    }
}
