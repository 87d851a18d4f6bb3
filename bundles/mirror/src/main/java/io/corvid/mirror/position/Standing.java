package io.corvid.mirror.position;

import io.corvid.mirror.position.Survey.Landing;
import io.corvid.mirror.position.Survey.Place;
import io.corvid.transfer.cluster.Range;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * How far a flow has come, by a survey of its source and its trails.
 *
 * @param handovers of a failover that is in force
 */
public record Standing(Survey survey, Trails trails, Map<TopicPartition, Handover> handovers) {
    public Standing(Survey survey, Trails trails) {
        this(survey, trails, Map.of());
    }

    /**
     * What a partition has that its mirror lacks.
     *
     * @param from the first such offset
     * @param records at most: a transaction's marker and a compacted record have an offset too
     * @param millis at most how long the oldest of them had waited at the time of the survey
     */
    public record Lag(String topic, int partition, long from, long records, long millis) {}

    /**
     * A group's offset in one partition, and either its translation or why it has none.
     *
     * @param again the most records that it would read a second time
     */
    public record Reader(
            String group,
            String topic,
            int partition,
            long offset,
            @Nullable String targetTopic,
            long targetOffset,
            long again,
            @Nullable String reason) {

        /** For a group that has read on the target already, up to a later offset. */
        public Reader movedTo(long later) {
            long left = Math.max(0, again - (later - targetOffset));
            return new Reader(group, topic, partition, offset, targetTopic, later, left, reason);
        }

        static Reader without(String group, Place place, String reason) {
            return new Reader(group, place.topic(), place.partition(), place.offset(), null, -1, 0, reason);
        }
    }

    /** One for each partition of the topics that count, in order. */
    public List<Lag> lags(Predicate<String> counts) {
        return new TreeMap<>(survey.topics())
                .entrySet().stream()
                        .filter(topic -> counts.test(topic.getKey()))
                        .flatMap(topic -> IntStream.range(
                                        0, topic.getValue().partitions().size())
                                .mapToObj(partition -> lag(topic.getKey(), topic.getValue(), partition)))
                        .toList();
    }

    private Lag lag(String name, Survey.Topic topic, int number) {
        Survey.Partition partition = topic.partitions().get(number);
        Optional<Trail> trail = trails.of(name, number, topic.id());
        long from = Math.max(partition.start(), trail.map(Trail::copiedTo).orElse(0L));
        long records = Math.max(0, partition.end() - from);
        long time = survey.head().time();
        long since = Math.max(
                partition.coveredAt() == 0 ? time : partition.coveredAt(),
                trail.map(Trail::timestamp).orElse(0L));
        return new Lag(name, number, from, records, records == 0 ? 0 : Math.max(0, time - since));
    }

    /** The target's topics that {@link #readers} needs the ranges of. */
    public Stream<String> targetTopics() {
        return survey.groups().values().stream()
                .flatMap(group -> group.places().stream())
                .flatMap(place -> Stream.concat(
                        Stream.ofNullable(place.landing()).map(Landing::topic),
                        Stream.of(place.topic())
                                .filter(survey.topics()::containsKey)
                                .map(trails.naming())))
                .distinct();
    }

    /** By group, topic and partition. */
    public List<Reader> readers(Map<TopicPartition, Range> targets) {
        return new TreeMap<>(survey.groups())
                .entrySet().stream()
                        .flatMap(group -> readers(group.getKey(), group.getValue(), targets))
                        .toList();
    }

    private Stream<Reader> readers(String name, Survey.Group group, Map<TopicPartition, Range> targets) {
        String trouble = group.trouble();
        return trouble != null
                ? Stream.of(Reader.without(name, new Place("", -1, -1, null), trouble))
                : group.places().stream().map(place -> reader(name, place, targets));
    }

    private Reader reader(String group, Place place, Map<TopicPartition, Range> targets) {
        Survey.Topic topic = survey.topics().get(place.topic());
        Landing landing = trails.translate(place, topic, targets).landing();
        if (landing == null) {
            return Reader.without(
                    group, place, topic == null ? "the topic is not mirrored" : "the mirror has not begun on it");
        }
        Range range = targets.get(new TopicPartition(landing.topic(), place.partition()));
        if (range == null) {
            return Reader.without(group, place, "the target does not serve that partition of " + landing.topic());
        }
        Position position = beforeHandover(place, landing.position()).within(range);
        return new Reader(
                group,
                place.topic(),
                place.partition(),
                place.offset(),
                landing.topic(),
                position.offset(),
                position.again(),
                null);
    }

    private Position beforeHandover(Place place, Position position) {
        TopicPartition partition = new TopicPartition(place.topic(), place.partition());
        Handover handover = handovers.get(partition);
        Trail trail = trails.bySource().get(partition);
        return handover == null || trail == null ? position : handover.limit(position, place.offset(), trail);
    }
}
