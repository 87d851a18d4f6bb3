package io.corvid.broker.engine.audit;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.credentials.event.EventType;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitResponseData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData;
import org.apache.kafka.common.protocol.Errors;

/** The offsets of one commit from outside a group, as one act for each way in which its partitions ended. */
final class Resets {
    private final Map<TopicPartition, Long> asked = new HashMap<>();
    private final Map<Errors, Map<String, Map<String, Long>>> byError = new EnumMap<>(Errors.class);

    private Resets() {}

    static List<Act> of(
            OffsetCommitRequestData request,
            OffsetCommitResponseData response,
            BiFunction<String, Uuid, String> names) {
        Resets resets = new Resets();
        request.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(partition -> resets.asked.put(
                                new TopicPartition(
                                        names.apply(topic.name(), Novelties.topicId(topic)),
                                        partition.partitionIndex()),
                                partition.committedOffset())));
        response.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(partition -> resets.ended(
                                names.apply(topic.name(), Novelties.topicId(topic)),
                                partition.partitionIndex(),
                                partition.errorCode())));
        return resets.acts(EventType.GROUP_OFFSETS_RESET.on(request.groupId()));
    }

    static List<Act> of(TxnOffsetCommitRequestData request, TxnOffsetCommitResponseData response) {
        Resets resets = new Resets();
        request.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(partition -> resets.asked.put(
                                new TopicPartition(topic.name(), partition.partitionIndex()),
                                partition.committedOffset())));
        response.topics()
                .forEach(topic -> topic.partitions()
                        .forEach(partition ->
                                resets.ended(topic.name(), partition.partitionIndex(), partition.errorCode())));
        return resets.acts(
                EventType.GROUP_OFFSETS_RESET.on(request.groupId()).with("transactionalId", request.transactionalId()));
    }

    private void ended(String topic, int partition, short error) {
        byError.computeIfAbsent(Errors.forCode(error), unused -> new TreeMap<>())
                .computeIfAbsent(topic, unused -> new TreeMap<>())
                .put(Integer.toString(partition), asked.get(new TopicPartition(topic, partition)));
    }

    /** A denial has its own event. */
    private List<Act> acts(Act reset) {
        return byError.entrySet().stream()
                .filter(ending -> !Case.isDenial(ending.getKey()))
                .map(ending -> Case.ended(
                        reset.with("topics", List.copyOf(ending.getValue().keySet()))
                                .with(AuditLog.LATEST, ending.getValue()),
                        ending.getKey()))
                .toList();
    }
}
