package io.corvid.console.api;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.audit.Act;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Kafka;
import io.corvid.console.cluster.Partitions;
import io.corvid.console.web.Fields;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Moves a group's offsets. A preview works them out, and the reset sets just those. */
record ResetRoutes(Kafka kafka) {
    private static final long FARTHEST = Long.MAX_VALUE / 2;

    private enum Goal {
        EARLIEST,
        LATEST,
        TIME,
        OFFSET,
        SHIFT
    }

    private record Move(
            String topic, int partition, @Nullable Long from, long to, long end) {}

    void addTo(Router router) {
        router.named("POST group/reset/preview", Right.RESET_OFFSETS, this::preview);
        router.named("POST group/reset", Right.RESET_OFFSETS, this::reset);
    }

    /** Kafka asks the same of a client that commits. */
    private static void requireTopics(Call call, Set<String> topics) {
        for (String topic : topics) {
            call.caller().require(Right.VIEW, topic);
            call.caller()
                    .require(
                            EventType.GROUP_OFFSETS_RESET.on(call.name()).with("topic", topic),
                            Operation.READ,
                            ResourceType.TOPIC,
                            topic);
        }
    }

    private Object preview(Call call) throws IOException {
        call.caller()
                .require(
                        EventType.GROUP_OFFSETS_RESET.on(call.name()), Operation.READ, ResourceType.GROUP, call.name());
        Fields body = call.body();
        Goal goal = body.choice("to", Goal.class);
        Map<TopicPartition, Long> committed = Partitions.committedBy(
                GroupRoutes.changeable(call.caller(), EventType.GROUP_OFFSETS_RESET.on(call.name()), kafka.cluster()),
                kafka.cluster());
        Set<String> topics = body.optionalText("topic")
                .filter(topic -> !topic.isEmpty())
                .map(Set::of)
                .orElseGet(() -> call.caller()
                        .visible(
                                ResourceType.TOPIC,
                                committed.keySet().stream()
                                        .map(TopicPartition::topic)
                                        .collect(toSet())));
        requireTopics(call, topics);
        Map<TopicPartition, Range> ranges = rangesOf(topics, body.optionalNumber("partition", 0, Integer.MAX_VALUE));
        Map<TopicPartition, Long> atTime = goal == Goal.TIME
                ? kafka.readers().use(reader -> reader.offsetsAt(body.number("value", 0, FARTHEST), ranges))
                : Map.of();
        List<Move> moves = new ArrayList<>();
        ranges.forEach((partition, range) -> {
            Long from = committed.get(partition);
            Long to = switch (goal) {
                case EARLIEST -> Long.valueOf(range.start());
                case LATEST -> Long.valueOf(range.end());
                case TIME -> atTime.get(partition);
                case OFFSET -> Long.valueOf(body.number("value", 0, Long.MAX_VALUE));
                case SHIFT -> from == null ? null : Long.valueOf(from + body.number("value", -FARTHEST, FARTHEST));
            };
            if (to != null) {
                moves.add(new Move(
                        partition.topic(),
                        partition.partition(),
                        from,
                        Math.min(range.end(), Math.max(range.start(), to)),
                        range.end()));
            }
        });
        moves.sort(comparing(Move::topic).thenComparingInt(Move::partition));
        return moves;
    }

    /** A partition that was left out unseen would be read from its old place. */
    private Map<TopicPartition, Range> rangesOf(Set<String> topics, Optional<Long> only) throws IOException {
        Map<TopicPartition, Range> ranges = new HashMap<>();
        for (String name : topics) {
            TopicDescription topic = Partitions.describe(name, kafka.cluster());
            Map<TopicPartition, Range> known = new Topics(kafka.cluster()).rangesOf(List.of(topic));
            topic.partitions().stream()
                    .filter(info -> only.isEmpty() || only.get() == info.partition())
                    .map(info -> new TopicPartition(name, info.partition()))
                    .forEach(partition -> ranges.put(
                            partition,
                            Optional.ofNullable(known.get(partition))
                                    .orElseThrow(() -> Problem.conflict(partition
                                            + " has no leader. Wait for one, or choose another partition."))));
        }
        return ranges;
    }

    private Object reset(Call call) throws IOException {
        String group = call.name();
        call.caller().require(EventType.GROUP_OFFSETS_RESET.on(group), Operation.READ, ResourceType.GROUP, group);
        call.requireConfirmation(group);
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        call.body()
                .objects("moves")
                .forEach(move -> offsets.put(
                        new TopicPartition(move.text("topic"), (int) move.number("partition", 0, Integer.MAX_VALUE)),
                        new OffsetAndMetadata(move.number("to", 0, Long.MAX_VALUE))));
        if (offsets.isEmpty()) {
            throw Problem.malformed("The request needs moves, as a preview gives them.");
        }
        Set<String> topics =
                offsets.keySet().stream().map(TopicPartition::topic).collect(toSet());
        requireTopics(call, topics);
        requireExisting(offsets.keySet(), new Topics(kafka.cluster()).existing(topics));
        Map<TopicPartition, Long> before = Partitions.committedBy(
                GroupRoutes.changeable(call.caller(), EventType.GROUP_OFFSETS_RESET.on(group), kafka.cluster()),
                kafka.cluster());
        Map<String, Map<String, Object>> byTopic = new TreeMap<>();
        offsets.forEach((partition, next) -> byTopic.computeIfAbsent(partition.topic(), any -> new TreeMap<>())
                .put(
                        Integer.toString(partition.partition()),
                        TopicChanges.change(before.get(partition), next.offset())));
        List<Act> acts = byTopic.entrySet().stream()
                .map(topic -> EventType.GROUP_OFFSETS_RESET
                        .on(group)
                        .with("topic", topic.getKey())
                        .with("offsets", topic.getValue()))
                .toList();
        call.caller().audited(acts, intended -> {
            commit(group, offsets);
            return intended;
        });
        kafka.observatory().changed();
        return Map.of();
    }

    private static void requireExisting(Set<TopicPartition> partitions, Map<String, TopicDescription> topics) {
        for (TopicPartition partition : partitions) {
            TopicDescription topic = topics.get(partition.topic());
            if (topic == null || partition.partition() >= topic.partitions().size()) {
                throw Problem.missing("There is no partition " + partition + ". Nothing was changed. Preview again.");
            }
        }
    }

    /** Kafka takes or refuses each offset by itself, so the outcome of a failure is unknown. */
    private void commit(String group, Map<TopicPartition, OffsetAndMetadata> offsets) throws IOException {
        try {
            kafka.cluster()
                    .ask(
                            "set the group's offsets",
                            admin -> admin.alterConsumerGroupOffsets(group, offsets)
                                    .all());
        } catch (ClusterException e) {
            throw Problem.unavailable(
                    Problem.of(e).getMessage() + " Some offsets may have moved. See the group's page.");
        }
    }
}
