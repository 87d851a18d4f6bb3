package io.corvid.mirror.position;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.mirror.position.Resumption.WayBack;
import io.corvid.transfer.cluster.Range;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResumptionTest {
    private static final long NOW = 7;
    private static final Range TEN = new Range(0, 10);
    private static final Trail TEN_COPIED =
            new Trail("id", 0, List.of(new Run(0, 0, 10)), 10, null, 0, new Trail.Doubt(0, 0), List.of());

    private static Trail open(String topicId, Range source, Range target, Map<String, ?> stored) {
        return new Resumption(topicId, source, target, stored, null)
                .open(TEN_COPIED, false, NOW)
                .trail();
    }

    @Test
    void whatWasTrimmedOnlyAfterItWasCopiedIsNoLoss() {
        Trail trail = open("id", new Range(10, 20), TEN, Map.of());

        assertThat(trail).isEqualTo(TEN_COPIED);
    }

    @Test
    void whatWasTrimmedBeforeIsNamed() {
        Trail trail = open("id", new Range(15, 20), TEN, Map.of());

        assertThat(trail.copiedTo()).isEqualTo(15);
        assertThat(trail.losses()).containsExactly(new Loss(Loss.Kind.TRIMMED, 10, 15, NOW));
    }

    @Test
    void aNewTopicOfTheNameIsCopiedFromItsStartThoughItIsLongerThanTheOld() {
        Trail trail = open("new", new Range(0, 50), TEN, Map.of("offset", 9L, "topicId", "id"));

        assertThat(trail.copiedTo()).isZero();
        assertThat(trail.losses()).extracting(Loss::kind).containsExactly(Loss.Kind.RECREATED);
        assertThat(trail.forward(0, TEN).offset()).isEqualTo(10);
    }

    @Test
    void aSourceThatWentBackIsFollowedAndTheOlderOffsetIsNotBelievedAgain() {
        Map<String, ?> stored = Map.of("offset", 9L, "topicId", "id", "epoch", 0L);
        Trail trail = open("id", new Range(0, 4), TEN, stored);

        assertThat(trail.losses()).containsExactly(new Loss(Loss.Kind.TRUNCATED, 4, 10, NOW));
        assertThat(new Resumption("id", new Range(0, 30), TEN, stored, null)
                        .open(trail, false, NOW)
                        .copiedTo())
                .isEqualTo(4);
    }

    @Test
    void aTargetThatLostRecordsIsNamed() {
        assertThat(open("id", TEN, new Range(0, 6), Map.of()).losses())
                .containsExactly(new Loss(Loss.Kind.TARGET_TRUNCATED, 6, 10, NOW));
    }

    @Test
    void withNoTrailItGoesOnAfterStockMirrorMakerOrAHandoverOrWhereTheFileSays() {
        Range source = new Range(3, 20);

        assertThat(List.of(
                        new Resumption("id", source, TEN, Map.of("offset", 9), null).open(null, true, NOW),
                        new Resumption("id", source, TEN, Map.of(), new WayBack(12, 10)).open(null, false, NOW),
                        new Resumption("id", source, TEN, Map.of(), null).open(null, false, NOW),
                        new Resumption("id", source, TEN, Map.of(), null).open(null, true, NOW)))
                .extracting(TrailWriter::copiedTo)
                .containsExactly(10L, 12L, 3L, 20L);
    }

    @Test
    void theWayBackNamesOnceWhatNeverLeftTheOldSource() {
        Resumption back = new Resumption("id", new Range(0, 20), TEN, Map.of(), new WayBack(7, 7));
        Trail first = back.open(null, false, NOW).trail();

        assertThat(first.losses()).containsExactly(new Loss(Loss.Kind.STRANDED, 7, 10, NOW));
        assertThat(back.open(first, false, NOW + 1).trail()).isEqualTo(first);
        assertThat(new Resumption("id", new Range(0, 20), TEN, Map.of(), new WayBack(7, 10))
                        .open(null, false, NOW)
                        .trail()
                        .losses())
                .isEmpty();
    }

    @Test
    void aLeadersEpochHoldsOnlyForTheOffsetThatItWasNotedWith() {
        Trail led = new Trail("id", 0, TEN_COPIED.runs(), 10, 3, 0, TEN_COPIED.doubt(), List.of());
        Range source = new Range(0, 20);

        assertThat(new Resumption("id", source, TEN, Map.of(), null)
                        .open(led, false, NOW)
                        .leaderEpoch())
                .contains(3);
        assertThat(new Resumption("id", source, TEN, Map.of("offset", 14L), null)
                        .open(led, false, NOW)
                        .leaderEpoch())
                .isEmpty();
        assertThat(new Resumption("new", source, TEN, Map.of(), null)
                        .open(led, false, NOW)
                        .leaderEpoch())
                .isEmpty();
    }
}
