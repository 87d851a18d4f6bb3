package io.corvid.console.cluster;

import io.corvid.console.web.Problem;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;

/** Reads what Kafka says of a topic's partitions. */
public final class Partitions {
    private Partitions() {}

    /** A topic that does not exist is a {@link Problem}. */
    public static TopicDescription describe(String topic, Cluster cluster) throws IOException {
        return Optional.ofNullable(new Topics(cluster).existing(List.of(topic)).get(topic))
                .orElseThrow(() -> Problem.missing("There is no topic " + topic + ". It may have been deleted."));
    }

    /** It is -1 if there is none. */
    public static int leaderOf(TopicPartitionInfo partition) {
        return partition.leader() == null || partition.leader().isEmpty()
                ? -1
                : partition.leader().id();
    }

    public static boolean hasLeader(TopicPartitionInfo partition) {
        return leaderOf(partition) >= 0;
    }

    public static Map<TopicPartition, Long> committedBy(String group, Cluster cluster) throws IOException {
        return GroupSurveyor.offsetsOf(cluster.ask(
                "read the group's offsets",
                admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()));
    }
}
