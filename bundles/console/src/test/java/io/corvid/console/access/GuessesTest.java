package io.corvid.console.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuessesTest {
    private static final InetAddress HERE = InetAddress.getLoopbackAddress();

    private Instant now = Instant.EPOCH;
    private final Guesses guesses = new Guesses(() -> now);

    @Test
    void afterFiveMissesTheWaitDoublesUpToAMinuteAndIsThenForgotten() {
        List<Long> waits = new ArrayList<>();
        while (waits.size() < 8) {
            Duration wait = guesses.begin(HERE, "ann");
            if (!wait.isZero()) {
                waits.add(wait.toSeconds());
                now = now.plus(wait);
            }
        }
        assertThat(waits).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 60L, 60L);

        now = now.plus(Duration.ofMinutes(15));
        assertThat(IntStream.range(0, 6)
                        .filter(i -> guesses.begin(HERE, "ann").isZero())
                        .count())
                .isEqualTo(5);
    }

    @Test
    void anAddressHasFiftyTriesWhateverItsOwnLoginsAndLocksNobodyOutElsewhere() throws UnknownHostException {
        for (int i = 0; i < 50; i++) {
            InetAddress ofOneMachine = InetAddress.getByName("[2001:db8::" + i + "]");
            assertThat(guesses.begin(ofOneMachine, "own")).isZero();
            guesses.succeeded(ofOneMachine, "own");
            assertThat(guesses.begin(ofOneMachine, "victim " + i % 10)).isZero();
        }
        assertThat(guesses.begin(InetAddress.getByName("[2001:db8::ffff]"), "another"))
                .isPositive();
        assertThat(guesses.begin(HERE, "victim 1")).isZero();
    }

    @Test
    void aTryThatCouldNotBeCheckedIsNoMiss() {
        for (int i = 0; i < 100; i++) {
            assertThat(guesses.begin(HERE, "ann")).isZero();
            guesses.withdraw(HERE, "ann");
        }
    }
}
