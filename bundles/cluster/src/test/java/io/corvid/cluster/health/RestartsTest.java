package io.corvid.cluster.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.cluster.state.Clusters;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RestartsTest {
    private static Restarts of(Clusters cluster, boolean acceptsDowntime) {
        return new Restarts(cluster.snapshot(), Map.of("orders", 2, "pair", 2), acceptsDowntime);
    }

    @Test
    void aRestartThatWouldPushAPartitionBelowItsMinimumWaitsAndNamesIt() {
        Restarts restarts = of(Clusters.of(1, 2, 3).partition("orders", 1, 2, 3).partition("orders", 1, 2, -3), false);

        assertThat(restarts.toStopping(1))
                .singleElement()
                .asString()
                .contains("min.insync.replicas", "partition orders-1.");
        assertThat(restarts.toStopping(3)).isEmpty();
        assertThat(restarts.toCountingOn(3)).singleElement().asString().contains("not in sync", "orders-1");
        assertThat(restarts.toCountingOn(1)).isEmpty();
    }

    @Test
    void aReplicaThatIsListedInSyncOnABrokerThatIsDownDoesNotCount() {
        assertThat(of(Clusters.of(1, 2).broker(3, "", false).partition("orders", 1, 2, 3), false)
                        .toStopping(1))
                .isNotEmpty();
    }

    @Test
    void aTopicWithNoReplicaToSpareIsNamedBeforehandAndAnOptionGoesOnWithoutIt() {
        Clusters cluster = Clusters.of(1, 2, 3)
                .partition("orders", 1, 2, 3)
                .partition("pair", 1, 2)
                .partition("single", 2);

        assertThat(of(cluster, false).toRolling())
                .singleElement()
                .asString()
                .contains("topics pair and single", "--accept-downtime");
        assertThat(of(cluster, false).toStopping(1)).singleElement().asString().contains("topic pair,");
        assertThat(of(cluster, false).toStopping(3)).isEmpty();
        assertThat(of(cluster, true).toRolling()).isEmpty();
        assertThat(of(cluster, true).toStopping(2)).isEmpty();
        assertThat(of(cluster.partition("pair", -1, 2), true).toStopping(2))
                .singleElement()
                .asString()
                .contains("pair-1");
    }

    @Test
    void withOneControllerLaggingNeitherHealthyOneRestarts() {
        Restarts restarts = of(Clusters.of().voters(1, 1, 2, -3), true);

        assertThat(restarts.toStopping(1)).singleElement().asString().contains("majority", "controller 3");
        assertThat(restarts.toStopping(2)).isNotEmpty();
        assertThat(restarts.toStopping(3)).isEmpty();
        assertThat(restarts.toCountingOn(3)).singleElement().asString().contains("7 records");
        assertThat(of(Clusters.of().voters(1, 1, 2, -3, 4, 5), false).toStopping(1))
                .isEmpty();
    }

    @Test
    void aQuorumOfOneOrTwoNeedsTheOptionAndALostOneAllowsNothing() {
        assertThat(of(Clusters.of().voters(1, 1, 2), false).toRolling())
                .singleElement()
                .asString()
                .contains("2 controllers");
        assertThat(of(Clusters.of().voters(1, 1), true).toStopping(1)).isEmpty();
        assertThat(of(Clusters.of(1).voters(-1), true).toStopping(1))
                .singleElement()
                .asString()
                .contains("No controller");
    }

    @Test
    void theOrderIsUnreadyControllersFollowersTheActiveOneAndThenBrokers() {
        assertThat(of(Clusters.of(4, 5).broker(6, "", false).voters(1, 1, 2, -3), false)
                        .order())
                .containsExactly(3, 2, 1, 6, 4, 5);
        assertThat(of(Clusters.of(1, 2, 3), false).order()).as("with ZooKeeper").containsExactly(2, 3, 1);
    }

    @Test
    void aNodeInLogRecoveryIsLeftAlone() {
        Restarts restarts = of(Clusters.of(1, 2).broker(3, "", false).voters(1, 1, 2, 3), true);

        assertThat(restarts.toStopping(3)).singleElement().asString().contains("recovers its logs");
        assertThat(restarts.toCountingOn(3)).containsExactly("Node 3 does not serve.");
    }

    @Test
    void aBrokerThatHasJustCrashedDoesNotCount() {
        assertThat(of(Clusters.of(1, 2, 3).voters(4, 1, 2, 4, 5).partition("orders", 1, 2, 3), false)
                        .toStopping(1))
                .singleElement()
                .asString()
                .contains("orders-0");
    }
}
