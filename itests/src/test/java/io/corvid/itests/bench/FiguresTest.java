package io.corvid.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FiguresTest {
    private final Figures figures = new Figures();

    private void measured(Measure measure, List<Double> stock, List<Double> corvid) {
        stock.forEach(value -> figures.of(Side.STOCK).add(measure, value));
        stock.forEach(value -> figures.of(Side.TUNED).add(measure, value));
        corvid.forEach(value -> figures.of(Side.CORVID).add(measure, value));
    }

    @Test
    void aGainIsOfEachRoundsRatioAndNotOfTheMedians() {
        measured(Measure.SMALL_CPU, List.of(10.0, 40.0, 30.0), List.of(4.0, 10.0, 20.0));

        assertThat(figures.gain(Measure.SMALL_CPU, Side.STOCK)).isEqualTo(new Figures.Gain(2.5, 1.5, 4));
        assertThat(figures.verdict(Measure.SMALL_CPU)).isEqualTo("2.00: met");
    }

    @Test
    void oneGoodRoundMeetsNoTarget() {
        measured(Measure.CONSUME_CPU, List.of(3.0, 3.0, 3.0), List.of(1.0, 2.0, 2.0));

        assertThat(figures.verdict(Measure.CONSUME_CPU)).isEqualTo("2.00: MISSED");
    }

    @Test
    void aRateIsWorseOnlyIfItIsLowerInEveryRound() {
        measured(Measure.SMALL_RATE, List.of(10.0, 10.0, 10.0), List.of(9.0, 9.0, 11.0));
        measured(Measure.CROWD_RATE, List.of(10.0, 10.0, 10.0), List.of(9.0, 9.0, 9.9));

        assertThat(figures.verdict(Measure.SMALL_RATE)).isEqualTo("No worse: met");
        assertThat(figures.verdict(Measure.CROWD_RATE)).isEqualTo("No worse: MISSED");
    }
}
