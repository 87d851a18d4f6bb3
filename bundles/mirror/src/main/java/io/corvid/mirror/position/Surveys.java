package io.corvid.mirror.position;

import io.corvid.mirror.position.Survey.Landing;
import io.corvid.mirror.position.Survey.Partition;
import io.corvid.mirror.position.Survey.Place;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a fresh survey what only the earlier ones and the trails can tell.
 *
 * @param opposite the trails of the flow from the target to the source
 * @param origins gives the name on the target of a topic that came from there, and else an empty text
 */
public record Surveys(Survey earlier, Trails trails, Trails opposite, UnaryOperator<String> origins) {

    public Survey complete(Survey fresh) {
        Map<String, Survey.Topic> topics = new HashMap<>(fresh.topics());
        topics.replaceAll((name, topic) -> new Survey.Topic(
                topic.id(),
                IntStream.range(0, topic.partitions().size())
                        .mapToObj(number ->
                                timed(name, topic, number, fresh.head().time()))
                        .toList()));
        Map<String, Survey.Group> groups = new HashMap<>(fresh.groups());
        groups.replaceAll((name, group) ->
                new Survey.Group(group.active(), landed(name, group.places(), topics), group.trouble()));
        return new Survey(fresh.head(), topics, groups);
    }

    private Partition timed(String name, Survey.Topic topic, int number, long now) {
        Partition partition = topic.partitions().get(number);
        long copiedTo = Math.max(
                partition.start(),
                trails.of(name, number, topic.id()).map(Trail::copiedTo).orElse(0L));
        if (copiedTo >= partition.end()) {
            return partition;
        }
        long before = earlier.head().time() == 0 ? now : earlier.head().time();
        long coveredAt = Optional.ofNullable(earlier.topics().get(name))
                .filter(old ->
                        old.id().equals(topic.id()) && number < old.partitions().size())
                .map(old -> old.partitions().get(number))
                .filter(old -> copiedTo < old.end() && old.coveredAt() != 0)
                .map(Partition::coveredAt)
                .orElse(before);
        return new Partition(partition.start(), partition.end(), coveredAt);
    }

    private List<Place> landed(String group, List<Place> places, Map<String, Survey.Topic> topics) {
        Map<TopicPartition, Place> before = new HashMap<>();
        Stream.ofNullable(earlier.groups().get(group))
                .flatMap(old -> old.places().stream())
                .forEach(old -> before.put(new TopicPartition(old.topic(), old.partition()), old));
        return places.stream()
                .map(place -> {
                    Landing known = best(place, before.get(new TopicPartition(place.topic(), place.partition())));
                    return trails.translate(
                            new Place(place.topic(), place.partition(), place.offset(), known),
                            topics.get(place.topic()),
                            Map.of());
                })
                .toList();
    }

    /** Trails grow coarser with age, so what was found for an offset is kept for it and for later ones. */
    private @Nullable Landing best(Place place, @Nullable Place old) {
        Optional<Landing> back = opposite.wayBack(origins.apply(place.topic()), place.partition(), place.offset());
        Landing kept = old == null || old.offset() > place.offset() ? null : old.landing();
        if (old == null || kept == null || (kept.epoch() < 0 && back.isEmpty())) {
            return back.orElse(null);
        }
        Position position =
                new Position(kept.position().offset(), kept.position().again() + place.offset() - old.offset());
        return back.filter(other -> !position.later(other.position()).equals(position))
                .orElseGet(() -> new Landing(kept.topic(), position, kept.epoch()));
    }
}
