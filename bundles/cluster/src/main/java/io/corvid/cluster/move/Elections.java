package io.corvid.cluster.move;

import io.corvid.cluster.state.Batches;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;

/** Gives partitions to their preferred leaders. */
public record Elections(Cluster cluster) {
    private static final int AT_ONCE = 1000;

    /** One whose preferred leader has fallen behind meanwhile keeps its leader. */
    public void hold(Collection<TopicPartition> partitions) throws IOException {
        for (List<TopicPartition> some : Batches.of(partitions, AT_ONCE)) {
            cluster.ask(
                    "elect leaders",
                    admin -> admin.electLeaders(ElectionType.PREFERRED, Set.copyOf(some))
                            .partitions());
        }
    }
}
