package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Three nodes that start cold with authorization on. The nodes are super users, and users come by mutual TLS. */
@Tag("slow")
class GuardedClusterIT {
    private static Cluster cluster;

    @BeforeAll
    static void start() {
        cluster = new Cluster(Network.NETTY);
        cluster.nodes().forEach(node -> User.guard(node, "broker,acl,restricted,audit-topic"));
        cluster.start();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    private static Node follower() {
        int leader = cluster.clients()
                .admin(admin -> admin.describeMetadataQuorum().quorumInfo())
                .leaderId();
        return cluster.node(leader % 3 + 1);
    }

    @Test
    void aPolicyHoldsEverywhereAndAForwardedChangeIsOneEventInTheUsersName() {
        follower()
                .cli("access", "apply", AccessIT.policy(AccessIT.allowing(User.ALICE, "create", "topic:alice.*")))
                .assertSucceeded();
        cluster.nodes()
                .forEach(node -> Poll.eventually()
                        .until(() -> node.cli("access", "explain", User.ALICE.principal(), "create", "alice.a")
                                .out()
                                .contains("allowed")));

        try (Wire wire = User.ALICE.wireTo(follower())) {
            assertThat(wire.create("alice.a")).isEqualTo(Errors.NONE);
            assertThat(wire.create("bobs")).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
        }

        Poll.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(cluster.clients().values("__corvid_audit"))
                        .anyMatch(event -> event.contains("\"subject\":\"alice.a\""))
                        .anyMatch(event -> event.contains("\"subject\":\"bobs\""))
                        .filteredOn(event -> event.contains("node.start"))
                        .hasSize(3));
        assertThat(cluster.nodes().stream()
                        .flatMap(node -> node.events("--principal", User.ALICE.principal()).stream()))
                .map(event ->
                        event.get("type").asText() + " " + event.get("subject").asText() + " "
                                + event.at("/data/outcome").asText())
                .containsExactly("topic.create alice.a success", "topic.create bobs denied");
    }

    @Test
    void aStandbyControllerChangesItsOwnLoggersAndRecordsThat() {
        Node standby = follower();
        String id = standby.properties().get("node.id");
        AlterConfigOp change =
                new AlterConfigOp(new ConfigEntry("kafka.request.logger", "ERROR"), AlterConfigOp.OpType.SET);
        ConfigResource loggers = new ConfigResource(ConfigResource.Type.BROKER_LOGGER, id);

        try (Wire wire = Wire.to(standby, "CONTROLLER")) {
            AbstractResponse response = wire.call(new IncrementalAlterConfigsRequest.Builder(
                            List.of(loggers), Map.of(loggers, List.of(change)), false)
                    .build());
            assertThat(response.errorCounts()).containsOnlyKeys(Errors.NONE);
        }
        assertThat(standby.events("--type", "config.alter", "--resource", id)).hasSize(1);
    }

    @Test
    void withAHungAuthorizerOnEveryNodeTheQuorumAndReplicationGoOn() throws IOException {
        Path latch = Files.createFile(Project.scratch("latch").resolve("latch"));
        String topic = cluster.clients().topic(3, 3, Map.of());
        cluster.clients().create("hang.a");
        cluster.awaitInSync("hang.a");
        SteadyLoad load = new SteadyLoad(cluster.clients(), topic);
        for (Node node : cluster.nodes()) {
            node.cli("config", "set", "corvid.plugin.gatekeeper.latch=" + latch).assertSucceeded();
            node.cli("bundle", "install", AuthorizerSwapIT.gatekeeper("none")).assertSucceeded();
            try (Wire wire = User.EVE.wireTo(node)) {
                assertThat(wire.send(List.of(Wire.produce("hang.a", 1, Wire.batch("x"))))
                                .awaitClose())
                        .isZero();
            }
        }
        try {
            load.awaitProgress();
            // A new election, a new registration and new replicas, all with no authorizer that answers.
            int leader = cluster.clients()
                    .admin(admin -> admin.describeMetadataQuorum().quorumInfo())
                    .leaderId();
            cluster.node(leader).cli("bundle", "restart", "broker").assertSucceeded();
            cluster.awaitInSync(topic);
            cluster.awaitInSync(cluster.clients().topic(3, 3, Map.of()));

            cluster.nodes().forEach(node -> node.cli("status").assertFailedWith("It hangs"));
            load.assertNothingLostOrRepeated();
        } finally {
            cluster.nodes()
                    .forEach(node ->
                            node.cli("bundle", "uninstall", "gatekeeper").assertSucceeded());
            Files.delete(latch);
        }
    }
}
