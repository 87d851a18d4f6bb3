package io.corvid.cluster.move;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.cluster.plan.Goal;
import io.corvid.cluster.plan.Move;
import io.corvid.cluster.plan.Plan;
import io.corvid.cluster.state.Clusters;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AutomationTest {
    private final Automation automation = new Automation(Duration.ofSeconds(60), Duration.ofSeconds(3600));

    private Optional<Goal> at(int second, Clusters cluster, Integer... drained) {
        return automation
                .observe(
                        cluster.partition("t", 1, 2, 3).partition("t", 1, 2, 3).snapshot(),
                        Set.of(drained),
                        Instant.ofEpochSecond(second))
                .map(Automation.Occasion::goal);
    }

    @Test
    void aNewBrokerIsFilledOnceItHasServedForAWhileUnlessItWasDrainedOrAnotherIsDown() {
        assertThat(at(0, Clusters.of(1, 2, 3, 4))).isEmpty();
        assertThat(at(60, Clusters.of(1, 2, 3, 4))).contains(new Goal(Set.of(), Set.of()));
        assertThat(at(61, Clusters.of(1, 2, 3, 4), 4)).isEmpty();
        assertThat(at(62, Clusters.of(1, 2, 4).broker(3, "", false))).isEmpty();
    }

    @Test
    void onlyAnUnbrokenAbsenceDrainsABroker() {
        Supplier<Clusters> without = () -> Clusters.of(1, 2).broker(3, "", false);
        at(0, without.get());
        at(3000, Clusters.of(1, 2, 3));

        assertThat(at(3700, without.get())).isEmpty();
        assertThat(at(7300, without.get())).contains(new Goal(Set.of(3), Set.of()));
        assertThat(at(7301, without.get().voters(1, 1, 2, 3)))
                .as("while it recovers")
                .isEmpty();
    }

    @Test
    void aDrainedBrokerIsKeptEmpty() {
        assertThat(at(0, Clusters.of(1, 2, 3, 4), 3)).contains(new Goal(Set.of(3), Set.of(3)));
    }

    @Test
    void aDrainThatWaitsForASecondLostBrokerMakesWayAndACancelledOneIsNotRepeated() {
        Plan plan = new Plan(List.of(new Move("t", 0, List.of(3), List.of(1), 0)), List.of(), List.of(), List.of());
        Automation.Occasion one = new Automation.Occasion("3", new Goal(Set.of(3), Set.of()));
        Automation.Occasion both = new Automation.Occasion("3 and 4", new Goal(Set.of(3, 4), Set.of()));
        Job running = Job.of(one.cause(), one.goal(), 1, plan, Optional.empty());

        assertThat(Stream.of(running, running.ended(Job.Stage.CANCELLED, "")))
                .allMatch(job ->
                        !Initiative.mayFollow(job, one, Set.of(1)) && Initiative.mayFollow(job, both, Set.of(1)));
    }
}
