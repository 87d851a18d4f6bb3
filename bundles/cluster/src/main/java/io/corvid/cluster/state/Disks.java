package io.corvid.cluster.state;

import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/**
 * What the live brokers store.
 *
 * @param sizes each partition's size in bytes, by broker
 * @param cordoned the brokers on which Kafka places nothing new
 */
public record Disks(Map<Integer, Map<TopicPartition, Long>> sizes, Set<Integer> cordoned) {
    public long size(int broker, TopicPartition partition) {
        return sizes.getOrDefault(broker, Map.of()).getOrDefault(partition, 0L);
    }
}
