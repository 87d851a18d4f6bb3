package io.corvid.mirror.position;

import io.corvid.mirror.position.Survey.Landing;
import io.corvid.mirror.position.Survey.Place;
import io.corvid.transfer.cluster.Range;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The trails of one flow.
 *
 * @param bySource by the source's partition
 * @param naming gives a topic's name on the target
 */
public record Trails(Map<TopicPartition, Trail> bySource, UnaryOperator<String> naming) {

    /** Nothing if it is of an earlier topic of that name. */
    public Optional<Trail> of(String topic, int partition, String topicId) {
        return Optional.ofNullable(bySource.get(new TopicPartition(topic, partition)))
                .filter(trail -> trail.topicId().equals(topicId));
    }

    /** A reader that has moved on, or stayed, never lands before where it would have landed earlier. */
    public Place translate(Place place, Survey.@Nullable Topic topic, Map<TopicPartition, Range> targets) {
        Optional<Trail> trail = Optional.ofNullable(topic).flatMap(it -> of(place.topic(), place.partition(), it.id()));
        if (trail.isEmpty()) {
            return place;
        }
        String name = naming.apply(place.topic());
        long epoch = trail.get().epoch();
        Range range = targets.getOrDefault(
                new TopicPartition(name, place.partition()),
                new Range(0, trail.get().targetEnd()));
        Position best = Stream.ofNullable(place.landing())
                .filter(known -> known.topic().equals(name) && (known.epoch() == epoch || known.epoch() < 0))
                .map(known -> known.position().within(range))
                .reduce(trail.get().forward(place.offset(), range), Position::later);
        return new Place(place.topic(), place.partition(), place.offset(), new Landing(name, best, epoch));
    }

    /** Where a reader of this flow's copies goes on if it returns to their source. It holds in every epoch there. */
    public Optional<Landing> wayBack(String origin, int partition, long offset) {
        return Optional.ofNullable(bySource.get(new TopicPartition(origin, partition)))
                .flatMap(trail -> trail.backward(offset))
                .map(position -> new Landing(origin, position, -1));
    }
}
