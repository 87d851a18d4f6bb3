package io.corvid.broker.engine.audit;

import static java.util.Objects.requireNonNullElse;

import io.corvid.api.audit.Act;
import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.audit.Reading.Result;
import io.corvid.credentials.event.EventType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.AlterPartitionReassignmentsRequestData;
import org.apache.kafka.common.message.AlterReplicaLogDirsRequestData;
import org.apache.kafka.common.message.CreatePartitionsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.CreateTopicsResponseData.CreatableTopicResult;
import org.apache.kafka.common.message.DeleteRecordsRequestData;
import org.apache.kafka.common.message.DeleteTopicsRequestData.DeleteTopicState;
import org.apache.kafka.common.message.ElectLeadersRequestData;
import org.apache.kafka.common.requests.AlterPartitionReassignmentsResponse;
import org.apache.kafka.common.requests.AlterReplicaLogDirsResponse;
import org.apache.kafka.common.requests.CreatePartitionsResponse;
import org.apache.kafka.common.requests.CreateTopicsResponse;
import org.apache.kafka.common.requests.DeleteRecordsResponse;
import org.apache.kafka.common.requests.DeleteTopicsRequest;
import org.apache.kafka.common.requests.DeleteTopicsResponse;
import org.apache.kafka.common.requests.ElectLeadersResponse;
import org.jspecify.annotations.Nullable;

/** Reads the requests that change topics and their partitions. */
final class TopicChanges {

    private TopicChanges() {}

    static Reading create(CreateTopicsRequestData request) {
        return request.validateOnly()
                ? Reading.nothing()
                : Reading.of(
                        request.topics().stream().map(TopicChanges::creation),
                        CreateTopicsResponse.class,
                        response -> response.data().topics().stream().map(TopicChanges::created));
    }

    private static Change creation(CreatableTopic topic) {
        Map<String, @Nullable String> settings = new TreeMap<>();
        topic.configs()
                .forEach(setting -> settings.put(
                        setting.name(),
                        ConfigChanges.shown(ConfigResource.Type.TOPIC, setting.name(), setting.value())));
        Act act = EventType.TOPIC_CREATE
                .on(topic.name())
                .with("partitions", topic.numPartitions() < 0 ? null : topic.numPartitions())
                .with("replicationFactor", topic.replicationFactor() < 0 ? null : topic.replicationFactor())
                .with("configs", settings);
        Map<String, List<Integer>> replicas = new LinkedHashMap<>();
        topic.assignments().forEach(each -> replicas.put(Integer.toString(each.partitionIndex()), each.brokerIds()));
        return Change.of(replicas.isEmpty() ? act : act.with("replicas", replicas));
    }

    /** The response has the sizes that defaults gave it, if the caller may see them. */
    private static Result created(CreatableTopicResult topic) {
        if (topic.errorCode() != 0) {
            return new Result(topic.name(), topic.errorCode());
        }
        return new Result(topic.name(), topic.errorCode(), act -> {
            Act made = act.with("topicId", topic.topicId().toString());
            return topic.numPartitions() < 0
                    ? made
                    : made.with("partitions", topic.numPartitions())
                            .with("replicationFactor", topic.replicationFactor());
        });
    }

    static Reading delete(DeleteTopicsRequest request, Present present) {
        return Reading.of(
                request.topics().stream().map(topic -> deletion(topic, present)),
                DeleteTopicsResponse.class,
                response -> response.data().responses().stream()
                        .flatMap(topic -> Stream.<Object>of(topic.name(), topic.topicId())
                                .filter(Objects::nonNull)
                                .map(key -> new Result(key, topic.errorCode()))));
    }

    private static Change deletion(DeleteTopicState asked, Present present) {
        Object key = requireNonNullElse(asked.name(), asked.topicId());
        String name = asked.name() == null ? present.topicName(asked.topicId()) : asked.name();
        Uuid id = name == null ? null : present.topicId(name);
        return new Change(
                key,
                EventType.TOPIC_DELETE
                        .on(requireNonNullElse(name, key.toString()))
                        .with("topicId", id == null ? null : id.toString()));
    }

    static Reading grow(CreatePartitionsRequestData request, Present present) {
        return request.validateOnly()
                ? Reading.nothing()
                : Reading.of(
                        request.topics().stream()
                                .map(asked -> Change.of(EventType.TOPIC_GROW
                                        .on(asked.name())
                                        .with("old", present.partitions(asked.name()))
                                        .with("new", asked.count()))),
                        CreatePartitionsResponse.class,
                        response -> response.data().results().stream()
                                .map(topic -> new Result(topic.name(), topic.errorCode())));
    }

    static Reading deleteRecords(DeleteRecordsRequestData request) {
        return Reading.of(
                request.topics().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> Change.ofPartition(
                                        topic.name(),
                                        partition.partitionIndex(),
                                        EventType.RECORDS_DELETE
                                                .on(topic.name())
                                                .with("before", partition.offset())))),
                DeleteRecordsResponse.class,
                response -> response.data().topics().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> new Result(
                                        new TopicPartition(topic.name(), partition.partitionIndex()),
                                        partition.errorCode(),
                                        act -> partition.errorCode() == 0
                                                ? act.with("startOffset", partition.lowWatermark())
                                                : act))));
    }

    /** No new replicas means that a reassignment is cancelled. */
    static Reading reassign(AlterPartitionReassignmentsRequestData request, Present present) {
        return Reading.of(
                request.topics().stream()
                        .flatMap(topic -> topic.partitions().stream().map(partition -> {
                            Act act = EventType.PARTITION_REASSIGN
                                    .on(topic.name())
                                    .with("old", present.replicas(topic.name(), partition.partitionIndex()))
                                    .with("new", partition.replicas());
                            return Change.ofPartition(topic.name(), partition.partitionIndex(), act);
                        })),
                AlterPartitionReassignmentsResponse.class,
                response -> response.data().responses().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> Result.ofPartition(
                                        topic.name(), partition.partitionIndex(), partition.errorCode()))));
    }

    static Reading moveReplicas(AlterReplicaLogDirsRequestData request) {
        return Reading.of(
                request.dirs().stream()
                        .flatMap(directory -> directory.topics().stream()
                                .flatMap(topic -> topic.partitions().stream()
                                        .map(partition -> Change.ofPartition(
                                                topic.name(),
                                                partition,
                                                EventType.REPLICA_MOVE
                                                        .on(topic.name())
                                                        .with("directory", directory.path()))))),
                AlterReplicaLogDirsResponse.class,
                response -> response.data().results().stream()
                        .flatMap(topic -> topic.partitions().stream()
                                .map(partition -> Result.ofPartition(
                                        topic.topicName(), partition.partitionIndex(), partition.errorCode()))));
    }

    /** With no partitions named it is for all, and only the response tells which it touched. */
    static Reading elect(ElectLeadersRequestData request) {
        Act election = EventType.LEADER_ELECT
                .on("*")
                .with("election", request.electionType() == ElectionType.UNCLEAN.value ? "unclean" : "preferred");
        boolean all = request.topicPartitions() == null;
        return Reading.of(
                all
                        ? Stream.of(Change.of(election))
                        : request.topicPartitions().stream()
                                .flatMap(topic -> topic.partitions().stream()
                                        .map(partition -> Change.ofPartition(
                                                topic.topic(), partition, election.on(topic.topic())))),
                ElectLeadersResponse.class,
                response -> response.data().replicaElectionResults().stream()
                        .flatMap(topic -> topic.partitionResult().stream()
                                .map(partition -> all
                                        ? new Result(
                                                "*",
                                                partition.errorCode(),
                                                act -> act.on(topic.topic()).with("partition", partition.partitionId()))
                                        : Result.ofPartition(
                                                topic.topic(), partition.partitionId(), partition.errorCode()))));
    }
}
