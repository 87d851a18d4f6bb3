package io.corvid.broker.engine.audit;

import io.corvid.api.audit.Act;
import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.audit.Reading.Result;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.requests.DeleteGroupsResponse;
import org.apache.kafka.common.requests.OffsetDeleteResponse;

/** Reads the requests that delete groups or move their offsets. */
final class GroupChanges {
    static final String RESET = "group.offsets.reset";

    static final String DELETE_OFFSETS = "group.offsets.delete";

    private GroupChanges() {}

    static Reading delete(DeleteGroupsRequestData request) {
        return Reading.of(
                request.groupsNames().stream().map(group -> Change.of(Act.of("group.delete", group))),
                DeleteGroupsResponse.class,
                response -> response.data().results().stream()
                        .map(group -> new Result(group.groupId(), group.errorCode())));
    }

    static Reading deleteOffsets(OffsetDeleteRequestData request) {
        return Reading.of(
                request.topics().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> Change.ofPartition(
                                        topic.name(),
                                        partition.partitionIndex(),
                                        Act.of(DELETE_OFFSETS, request.groupId())
                                                .with("topic", topic.name())))),
                OffsetDeleteResponse.class,
                response -> response.data().topics().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> Result.ofPartition(
                                        topic.name(), partition.partitionIndex(), partition.errorCode()))));
    }
}
