package io.corvid.broker.engine.audit;

import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.audit.Reading.Result;
import io.corvid.credentials.event.EventType;
import org.apache.kafka.common.message.DeleteGroupsRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.requests.DeleteGroupsResponse;
import org.apache.kafka.common.requests.OffsetDeleteResponse;

/** Reads the requests that delete groups or move their offsets. */
final class GroupChanges {

    private GroupChanges() {}

    static Reading delete(DeleteGroupsRequestData request) {
        return Reading.of(
                request.groupsNames().stream().map(group -> Change.of(EventType.GROUP_DELETE.on(group))),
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
                                        EventType.GROUP_OFFSETS_DELETE
                                                .on(request.groupId())
                                                .with("topic", topic.name())))),
                OffsetDeleteResponse.class,
                response -> response.data().topics().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> Result.ofPartition(
                                        topic.name(), partition.partitionIndex(), partition.errorCode()))));
    }
}
