package io.corvid.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.cluster.state.Clusters;
import io.corvid.cluster.state.Partition;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class LeaderRestorerTest {
    private static Partition ledByOther(String topic, int preferred) {
        return new Partition(
                new TopicPartition(topic, 0), List.of(preferred, 3), List.of(3, preferred), 3, List.of(), List.of());
    }

    @Test
    void aBrokerWithAnyReplicaOutOfSyncGetsNoLeadership() {
        Clusters cluster = Clusters.of(1, 2, 3)
                .with(ledByOther("ofOne", 1))
                .with(ledByOther("ofTwo", 2))
                .partition("other", 3, -2);

        assertThat(LeaderRestorer.due(cluster.snapshot())).containsExactly(new TopicPartition("ofOne", 0));
    }
}
