package io.corvid.mirror.command;

import io.corvid.mirror.position.Standing.Reader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What a failover does for one group.
 *
 * @param again the most records that it reads a second time
 * @param positions where it goes on, which for an offset that is kept is the one that it has
 */
public record Move(
        String group,
        Action action,
        long again,
        List<Reader> positions,
        @Nullable String reason) {
    /** In JSON these are in lower case. */
    public enum Action {
        SET,
        /** It is that far on the target already. */
        KEPT,
        /** It reads nothing that has a position there. */
        NONE,
        FAILED
    }

    /** No offset goes backwards, which is what makes a second run harmless. */
    static Move of(String group, List<Reader> readers, Map<TopicPartition, OffsetAndMetadata> present, boolean active) {
        List<Reader> positions = readers.stream()
                .map(reader -> offsetOf(reader, present)
                        .filter(offset -> offset > reader.targetOffset())
                        .map(reader::movedTo)
                        .orElse(reader))
                .toList();
        long again = positions.stream().mapToLong(Reader::again).sum();
        Move move = new Move(group, Action.SET, again, positions, null);
        if (readers.stream().allMatch(reader -> reader.reason() != null)) {
            return new Move(group, Action.NONE, 0, positions, null);
        }
        if (move.changes(present).findAny().isEmpty()) {
            return new Move(group, Action.KEPT, again, positions, null);
        }
        return active ? move.failed("it has members on the target. Stop them, and run this again") : move;
    }

    private static Optional<Long> offsetOf(Reader reader, Map<TopicPartition, OffsetAndMetadata> present) {
        return partitionOf(reader).map(present::get).map(OffsetAndMetadata::offset);
    }

    private static Optional<TopicPartition> partitionOf(Reader reader) {
        return Optional.ofNullable(reader.targetTopic()).map(topic -> new TopicPartition(topic, reader.partition()));
    }

    Stream<Map.Entry<TopicPartition, OffsetAndMetadata>> changes(Map<TopicPartition, OffsetAndMetadata> present) {
        return positions.stream()
                .filter(reader -> offsetOf(reader, present).orElse(-1L) < reader.targetOffset())
                .flatMap(reader -> partitionOf(reader).stream()
                        .map(partition -> Map.entry(partition, new OffsetAndMetadata(reader.targetOffset()))));
    }

    Move failed(String why) {
        return new Move(group, Action.FAILED, again, positions, why);
    }
}
