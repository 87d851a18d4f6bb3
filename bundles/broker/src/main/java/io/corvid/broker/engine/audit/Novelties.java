package io.corvid.broker.engine.audit;

import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.audit.Reading.Result;
import io.corvid.credentials.event.EventType;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.AlterShareGroupOffsetsRequestData;
import org.apache.kafka.common.message.DeleteShareGroupOffsetsRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Message;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AlterShareGroupOffsetsRequest;
import org.apache.kafka.common.requests.AlterShareGroupOffsetsResponse;
import org.apache.kafka.common.requests.DeleteShareGroupOffsetsRequest;
import org.apache.kafka.common.requests.DeleteShareGroupOffsetsResponse;

/** What this core's release of Kafka has and the other's lacks. The other core has a class of this name too. */
final class Novelties {
    static final Map<ApiKeys, BiFunction<AbstractRequest, Catalogue.Scene, Reading>> CHANGING = Map.ofEntries(
            Catalogue.read(
                    ApiKeys.ALTER_SHARE_GROUP_OFFSETS,
                    AlterShareGroupOffsetsRequest.class,
                    (request, scene) -> resetShareOffsets(request.data())),
            Catalogue.read(
                    ApiKeys.DELETE_SHARE_GROUP_OFFSETS,
                    DeleteShareGroupOffsetsRequest.class,
                    (request, scene) -> deleteShareOffsets(request.data())));

    private Novelties() {}

    /**
     * Newer requests name a topic by its id alone. The argument is a topic of a Produce or a commit, or of a response.
     */
    static Uuid topicId(Message topic) {
        if (topic instanceof ProduceRequestData.TopicProduceData produced) {
            return produced.topicId();
        } else if (topic instanceof ProduceResponseData.TopicProduceResponse answered) {
            return answered.topicId();
        }
        return topic instanceof OffsetCommitRequestData.OffsetCommitRequestTopic committed
                ? committed.topicId()
                : ((OffsetCommitResponseData.OffsetCommitResponseTopic) topic).topicId();
    }

    private static Reading resetShareOffsets(AlterShareGroupOffsetsRequestData request) {
        return Reading.of(
                request.topics().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> Change.ofPartition(
                                        topic.topicName(),
                                        partition.partitionIndex(),
                                        EventType.GROUP_OFFSETS_RESET
                                                .on(request.groupId())
                                                .with("topic", topic.topicName())
                                                .with("offset", partition.startOffset())))),
                AlterShareGroupOffsetsResponse.class,
                response -> response.data().responses().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> Result.ofPartition(
                                        topic.topicName(), partition.partitionIndex(), partition.errorCode()))));
    }

    private static Reading deleteShareOffsets(DeleteShareGroupOffsetsRequestData request) {
        return Reading.of(
                request.topics().stream()
                        .map(topic -> new Change(
                                topic.topicName(),
                                EventType.GROUP_OFFSETS_DELETE
                                        .on(request.groupId())
                                        .with("topic", topic.topicName()))),
                DeleteShareGroupOffsetsResponse.class,
                response -> response.data().responses().stream()
                        .map(topic -> new Result(topic.topicName(), topic.errorCode())));
    }
}
