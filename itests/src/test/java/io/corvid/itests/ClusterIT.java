package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.SteadyLoad;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.QuorumInfo;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Three nodes with replication factor 3 and {@code min.insync.replicas=2} lose nothing. */
class ClusterIT {
    private static Cluster cluster;

    @BeforeAll
    static void start() {
        cluster = new Cluster(Network.NETTY).start();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    private static void killLeaders(Cluster nodes, int times) {
        String topic = nodes.clients().topic(3, 3, Map.of());
        SteadyLoad load = new SteadyLoad(nodes.clients(), topic);
        for (int round = 0; round < times; round++) {
            load.awaitProgress();
            Node leader = nodes.node(nodes.partitions(topic).get(0).leader().id());
            leader.process().kill();
            load.awaitProgress();
            leader.start();
            nodes.awaitInSync(topic);
        }
        load.assertNothingLostOrRepeated();
    }

    private static void restartEachCore(Cluster nodes) {
        String topic = nodes.clients().topic(3, 3, Map.of());
        SteadyLoad load = new SteadyLoad(nodes.clients(), topic);
        for (Node node : nodes.nodes()) {
            load.awaitProgress();
            node.cli("bundle", "restart", "broker").assertSucceeded();
            nodes.awaitInSync(topic);
        }
        load.awaitProgress();
        load.assertNothingLostOrRepeated();
    }

    private static List<Integer> voters() {
        return cluster.clients().admin(admin -> admin.describeMetadataQuorum().quorumInfo()).voters().stream()
                .map(QuorumInfo.ReplicaState::replicaId)
                .sorted()
                .toList();
    }

    @Test
    void everyAcknowledgedRecordIsReadOnceAfterALeaderIsKilled() {
        killLeaders(cluster, 1);
    }

    @Test
    @Tag("slow")
    void everyAcknowledgedRecordIsReadOnceAfterLeadersAreKilledAgainAndAgain() {
        killLeaders(cluster, 4);
    }

    @Test
    @Tag("slow")
    void aCoreRestartOnEachNodeInTurnFailsNoSend() {
        restartEachCore(cluster);
    }

    @Test
    @Tag("slow")
    void theSameHoldsOnKafkasSocketServer() {
        try (Cluster onKafka = new Cluster(Network.KAFKA).start()) {
            killLeaders(onKafka, 1);
            restartEachCore(onKafka);
        }
    }

    @Test
    void followersAreServedByLoopsOfTheirOwn() {
        String topic = cluster.clients().topic(1, 3, Map.of());
        Node leader = cluster.node(cluster.partitions(topic).get(0).leader().id());
        String id = leader.properties().get("node.id");
        leader.clients().configure(ConfigResource.Type.BROKER_LOGGER, id, "io.corvid.broker.requests", "DEBUG");
        try {
            // A follower that finds records waiting is answered by the loop that read its Fetch.
            Poll.eventually().until(() -> {
                cluster.clients()
                        .with("acks", "1")
                        .with("batch.size", 1)
                        .with("enable.idempotence", false)
                        .send(topic, Clients.numbered(50, 10));
                return leader.log("kafka-request.log")
                        .lines()
                        .anyMatch(line -> line.matches(".* FETCH .* thread corvid-replication.*"));
            });
        } finally {
            leader.clients().configure(ConfigResource.Type.BROKER_LOGGER, id, "io.corvid.broker.requests", "INFO");
        }
    }

    @Test
    @Tag("slow")
    void aControllerJoinsTheQuorumAndIsRemoved() {
        ServerProperties properties = new ServerProperties()
                .withoutListener("PLAINTEXT")
                .set("process.roles", "controller")
                .set("node.id", 4);
        try (Node fourth = cluster.enrol(new Node(properties))) {
            fourth.startAndFail("--bootstrap").assertFailedWith("not among", "--join");
            fourth.start("--join");
            Poll.eventually().until(() -> voters().equals(List.of(1, 2, 3, 4)));

            Uuid directory =
                    cluster
                            .clients()
                            .admin(admin -> admin.describeMetadataQuorum().quorumInfo())
                            .voters()
                            .stream()
                            .filter(voter -> voter.replicaId() == 4)
                            .findFirst()
                            .orElseThrow()
                            .replicaDirectoryId();
            fourth.stop();
            Archive.shared()
                    .tool(
                            "metadata-quorum",
                            "--bootstrap-server",
                            cluster.node(1).properties().address("PLAINTEXT"),
                            List.of(
                                    "remove-controller",
                                    "--controller-id",
                                    4,
                                    "--controller-directory-id=" + directory))
                    .assertSucceeded();
        }
        Poll.eventually().until(() -> voters().equals(List.of(1, 2, 3)));
        assertThat(cluster.nodes().stream()
                        .flatMap(node -> node.events("--resource", "4", "--outcome", "success").stream()))
                .map(event -> event.get("type").asText())
                .containsExactlyInAnyOrder("quorum.add", "quorum.remove");
    }

    @Test
    @Tag("slow")
    void aControllerThatLostItsDiskComesBackOnlyWhenTold() {
        String topic = cluster.clients().topic(3, 3, Map.of());
        cluster.clients().send(topic, List.of("kept"));
        Node wiped = cluster.node(3).stop();
        Program.run("rm", "-r", wiped.data().resolve("kafka")).assertSucceeded();

        wiped.startAndFail().assertFailedWith("lost its disk", "--join");
        wiped.start("--join");

        cluster.awaitInSync(topic);
        Poll.eventually().until(() -> {
            QuorumInfo quorum = cluster.clients()
                    .admin(admin -> admin.describeMetadataQuorum().quorumInfo());
            String stored = Files.readString(wiped.data().resolve("kafka/meta.properties"));
            return quorum.voters().size() == 3
                    && quorum.voters().stream()
                            .anyMatch(voter ->
                                    stored.contains(voter.replicaDirectoryId().toString()));
        });
        assertThat(cluster.clients().values(topic)).containsExactly("kept");
    }
}
