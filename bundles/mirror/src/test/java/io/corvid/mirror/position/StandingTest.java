package io.corvid.mirror.position;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.mirror.position.Standing.Lag;
import io.corvid.mirror.position.Standing.Reader;
import io.corvid.transfer.cluster.Range;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class StandingTest {
    private static final Survey NEVER = new Survey(new Survey.Head("", 0, 0), Map.of(), Map.of());
    private static final Trails NONE = new Trails(Map.of(), topic -> "b." + topic);
    private static final Map<TopicPartition, Range> TARGET = Map.of(new TopicPartition("a.t", 0), new Range(0, 100));

    private static Trails trails(Run... runs) {
        long copiedTo = runs[runs.length - 1].sourceEnd();
        Trail trail = new Trail("id", 0, List.of(runs), copiedTo, null, 0, new Trail.Doubt(0, 0), List.of());
        return new Trails(Map.of(new TopicPartition("t", 0), trail), topic -> "a." + topic);
    }

    private static Survey survey(Survey earlier, Trails trails, long time, long end, String topic, long offset) {
        Survey fresh = new Survey(
                new Survey.Head("cluster", time, 0),
                Map.of("t", new Survey.Topic("id", List.of(new Survey.Partition(0, end, 0)))),
                Map.of("g", new Survey.Group(false, List.of(new Survey.Place(topic, 0, offset, null)), null)));
        return new Surveys(earlier, trails, NONE, name -> "").complete(fresh);
    }

    private static Reader reader(Survey survey, Trails trails) {
        return new Standing(survey, trails).readers(TARGET).get(0);
    }

    @Test
    void lagInTimeCountsFromTheLastSurveyThatIsWhollyMirrored() {
        Trails stuck = trails(new Run(0, 0, 100));
        Survey survey = survey(NEVER, stuck, 1000, 100, "t", 0);
        assertThat(new Standing(survey, stuck).lags(topic -> true)).containsExactly(new Lag("t", 0, 100, 0, 0));

        survey = survey(survey, stuck, 6000, 130, "t", 0);
        survey = survey(survey, stuck, 11_000, 150, "t", 0);

        assertThat(new Standing(survey, stuck).lags(topic -> true)).containsExactly(new Lag("t", 0, 100, 50, 10_000));
    }

    @Test
    void aPositionDoesNotGoBackWhenItsRunIsForgotten() {
        Trails fine = trails(new Run(0, 0, 10), new Run(20, 10, 10), new Run(40, 20, 80));
        Trails coarse = trails(new Run(0, 0, 10), new Run(40, 20, 80));
        Survey first = survey(NEVER, fine, 1000, 120, "t", 25);

        assertThat(reader(survey(first, coarse, 2000, 120, "t", 25), coarse))
                .isEqualTo(new Reader("g", "t", 0, 25, "a.t", 15, 0, null));
        assertThat(reader(survey(first, coarse, 2000, 120, "t", 28), coarse))
                .isEqualTo(new Reader("g", "t", 0, 28, "a.t", 15, 3, null));
    }

    @Test
    void aGroupThatWasRewoundIsRewoundOnTheTarget() {
        Trails trails = trails(new Run(0, 0, 100));
        Survey first = survey(NEVER, trails, 1000, 100, "t", 90);

        assertThat(reader(survey(first, trails, 2000, 100, "t", 5), trails).targetOffset())
                .isEqualTo(5);
    }

    @Test
    void aGroupWithNoPositionHasAReason() {
        Trails trails = trails(new Run(0, 0, 100));
        Survey survey = survey(NEVER, trails, 1000, 100, "t", 5);

        assertThat(List.of(
                        reader(survey(NEVER, trails, 1000, 100, "other", 5), trails),
                        reader(survey(NEVER, NONE, 1000, 100, "t", 5), NONE),
                        new Standing(survey, trails).readers(Map.of()).get(0)))
                .extracting(Reader::reason)
                .containsExactly(
                        "the topic is not mirrored",
                        "the mirror has not begun on it",
                        "the target does not serve that partition of a.t");
    }

    @Test
    void afterAFailoverNoReaderIsPutBehindTheTargetsOwnRecords() {
        Map<TopicPartition, Handover> handovers = Map.of(new TopicPartition("t", 0), new Handover("mirror's", 50));
        Trails afterOwn = trails(new Run(0, 0, 50), new Run(50, 80, 10));
        Trails alone = trails(new Run(0, 0, 60));

        assertThat(new Standing(survey(NEVER, afterOwn, 1000, 60, "t", 55), afterOwn, handovers).readers(TARGET))
                .containsExactly(new Reader("g", "t", 0, 55, "a.t", 50, 5, null));
        assertThat(new Standing(survey(NEVER, alone, 1000, 60, "t", 55), alone, handovers).readers(TARGET))
                .containsExactly(new Reader("g", "t", 0, 55, "a.t", 55, 0, null));
    }
}
