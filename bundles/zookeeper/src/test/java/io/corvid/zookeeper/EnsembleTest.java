package io.corvid.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class EnsembleTest {
    private static Ensemble seenBy(long self, Long... inSync) {
        return new Ensemble(self, 2, new TreeSet<>(Set.of(1L, 2L, 3L)), Set.of(inSync));
    }

    @Test
    void withOneServerBehindNeitherOtherMayStopAndThatOneGoesFirst() {
        Ensemble ensemble = seenBy(2, 1L, 2L);

        assertThat(ensemble.toStopping(1, true)).singleElement().asString().contains("majority", "server 3");
        assertThat(ensemble.toStopping(3, false)).isEmpty();
        assertThat(ensemble.order()).containsExactly(3L, 1L, 2L);
        assertThat(ensemble.problems()).singleElement().asString().contains("server 3");
        assertThat(seenBy(2, 1L, 2L, 3L).toStopping(2, false)).isEmpty();
    }

    @Test
    void aFollowerSpeaksOnlyForItself() {
        Ensemble follower = seenBy(1, 1L);

        assertThat(follower.toCountingOn(1)).isEmpty();
        assertThat(follower.toStopping(1, true)).containsExactly("Only the leader can tell. Ask server 2.");
        assertThat(follower.toCountingOn(3)).isNotEmpty();
    }
}
