package io.corvid.console.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class RatesTest {
    private final Rates<String> rates = new Rates<>();

    private double at(long millis, long offset) {
        return rates.update(Map.of("p", offset), MILLISECONDS.toNanos(millis)).applyAsDouble("p");
    }

    @Test
    void aBatchJustAfterALookIsSpreadOverSecondsAndAResetIsNoRate() {
        assertThat(at(0, 1000)).isZero();
        assertThat(at(4000, 1400)).isEqualTo(100);
        assertThat(at(4010, 1802)).isEqualTo(200);
        assertThat(at(9000, 0)).isZero();
    }
}
