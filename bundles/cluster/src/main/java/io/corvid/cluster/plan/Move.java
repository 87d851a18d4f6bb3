package io.corvid.cluster.plan;

import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * What is to become of one partition. Where the two lists have the same brokers, only its leader changes.
 *
 * @param size that of one replica, in bytes
 */
public record Move(String topic, int partition, List<Integer> from, List<Integer> to, long size) {
    public TopicPartition id() {
        return new TopicPartition(topic, partition);
    }

    /** The brokers that get a replica. */
    public List<Integer> receivers() {
        return to.stream().filter(broker -> !from.contains(broker)).toList();
    }

    public long bytes() {
        return size * receivers().size();
    }
}
