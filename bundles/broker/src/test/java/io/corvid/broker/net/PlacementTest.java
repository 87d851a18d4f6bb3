package io.corvid.broker.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.broker.net.Exchange.Kind;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PlacementTest {
    private static final long SLOW = MILLISECONDS.toNanos(5);
    private static final Exchange PRODUCE = new Light(Kind.PRODUCE);

    private final Placement placement = new Placement();

    private record Light(Kind kind) implements Exchange {
        @Override
        public boolean isLight() {
            return true;
        }

        @Override
        public boolean runHere() {
            return true;
        }

        @Override
        public void runOnPool() {}

        @Override
        public void discard() {}
    }

    @Test
    void aPauseNowAndThenDemotesNobody() {
        LongStream.of(SLOW, SLOW, 1, SLOW, SLOW).forEach(nanos -> placement.ranHere(nanos, 0));

        assertThat(placement.runsHere(PRODUCE, 0)).isTrue();
    }

    @Test
    void aSlowDiskMovesRequestsToThePoolAndIsTriedAgainOnceASecond() {
        long later = SECONDS.toNanos(1);
        LongStream.of(SLOW, SLOW, SLOW).forEach(nanos -> placement.ranHere(nanos, 0));
        assertThat(placement.runsHere(PRODUCE, later - 1)).isFalse();
        assertThat(placement.runsHere(PRODUCE, later)).isTrue();

        placement.ranHere(SLOW, later);

        assertThat(placement.runsHere(PRODUCE, later + 1)).isFalse();
    }

    @Test
    void aFollowersConnectionProducesOnThePool() {
        placement.runsHere(new Light(Kind.REPLICATE), 0);

        assertThat(placement.runsHere(PRODUCE, 0)).isFalse();
    }
}
