package io.corvid.transfer.cluster;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/** Questions about a cluster's consumer groups. */
public record Groups(Cluster cluster) {
    /** Whether each has members. It fails unless every broker has answered, or groups would seem to be gone. */
    public Map<String, Boolean> activity(Predicate<String> wanted) throws IOException {
        return activity(ListGroupsOptions.forConsumerGroups(), wanted);
    }

    /** The same for other kinds of groups. */
    public Map<String, Boolean> activity(ListGroupsOptions kinds, Predicate<String> wanted) throws IOException {
        return cluster.ask("list groups", admin -> admin.listGroups(kinds).all()).stream()
                .filter(group -> wanted.test(group.groupId()))
                .collect(toMap(GroupListing::groupId, Groups::hasMembers, Boolean::logicalOr));
    }

    private static boolean hasMembers(GroupListing group) {
        return group.groupState()
                .filter(state -> state != GroupState.EMPTY && state != GroupState.DEAD)
                .isPresent();
    }

    public Map<String, Answer<Map<TopicPartition, OffsetAndMetadata>>> offsets(Collection<String> groups)
            throws IOException {
        return groups.isEmpty()
                ? Map.of()
                : cluster.answers("read the group's offsets", admin -> {
                    ListConsumerGroupOffsetsResult result = admin.listConsumerGroupOffsets(groups.stream()
                            .collect(toMap(group -> group, group -> new ListConsumerGroupOffsetsSpec())));
                    return groups.stream().collect(toMap(group -> group, result::partitionsToOffsetAndMetadata));
                });
    }
}
