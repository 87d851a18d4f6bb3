package io.corvid.mirror.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.mirror.position.Standing.Reader;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class MoveTest {
    private static final List<Reader> READERS =
            List.of(new Reader("g", "t", 0, 50, "a.t", 40, 10, null), new Reader("g", "t", 1, 50, "a.t", 45, 5, null));

    private static Map<TopicPartition, OffsetAndMetadata> offsets(long first, long second) {
        return Map.of(
                new TopicPartition("a.t", 0), new OffsetAndMetadata(first),
                new TopicPartition("a.t", 1), new OffsetAndMetadata(second));
    }

    @Test
    void onlyAnOffsetThatIsBehindIsSet() {
        Move move = Move.of("g", READERS, offsets(44, 0), false);

        assertThat(move.action()).isEqualTo(Move.Action.SET);
        assertThat(move.again()).isEqualTo(6 + 5);
        assertThat(move.changes(offsets(44, 0)))
                .containsExactly(Map.entry(new TopicPartition("a.t", 1), new OffsetAndMetadata(45)));
    }

    @Test
    void aGroupThatHasGoneOnIsLeftAloneThoughItIsActive() {
        Move move = Move.of("g", READERS, offsets(900, 45), true);

        assertThat(move.action()).isEqualTo(Move.Action.KEPT);
        assertThat(move.again()).isEqualTo(5);
    }

    @Test
    void anActiveGroupThatIsBehindFails() {
        assertThat(Move.of("g", READERS, Map.of(), true).reason()).contains("has members on the target");
    }

    @Test
    void aGroupThatReadsNothingMirroredIsNotMoved() {
        Reader reader = new Reader("g", "t", 0, 50, null, -1, 0, "the topic is not mirrored");

        assertThat(Move.of("g", List.of(reader), Map.of(), false).action()).isEqualTo(Move.Action.NONE);
    }
}
