package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.plugins.greeter.Greeter;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.TestJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Three nodes and a fourth broker, judged and balanced under load. Each test leaves the fourth drained. */
class RebalanceIT {
    private static final String LEADER_RATE = "leader.replication.throttled.rate";
    private static final String FOLLOWER_RATE = "follower.replication.throttled.rate";
    private static final String LEADER_LIST = "leader.replication.throttled.replicas";
    private static final String FOLLOWER_LIST = "follower.replication.throttled.replicas";
    private static final String STATIC_RATE = "900000000";

    private static final Cluster CLUSTER = new Cluster(Network.NETTY);
    private static final Node FOURTH = CLUSTER.broker(4);
    private static Clients clients;
    private static String bulky;

    @BeforeAll
    static void start() {
        CLUSTER.nodes().forEach(node -> node.set(LEADER_RATE, STATIC_RATE));
        clients = CLUSTER.start().clients();
        bulky = clients.topic(8, 3, Map.of());
        FOURTH.launch();
        clients.fill(bulky, 8, 3 << 20);
        FOURTH.awaitReady();
    }

    @AfterAll
    static void stop() {
        FOURTH.close();
        CLUSTER.close();
    }

    @AfterEach
    void drainTheFourth() {
        rebalance(2, "--drain", 4).assertSucceeded();
        assertThat(share(4).get("replicas").asInt()).isZero();
    }

    private static Result rebalance(int node, Object... options) {
        return CLUSTER.node(node).cli("cluster", "rebalance", List.of(options));
    }

    private static JsonNode share(int node) {
        return CLUSTER.node(2)
                .cli("cluster", "health", "--wait", 60, "--json")
                .assertSucceeded()
                .json()
                .get("nodes")
                .get(node - 1);
    }

    private static Map<TopicPartition, PartitionReassignment> moving() {
        return clients.admin(admin -> admin.listPartitionReassignments().reassignments());
    }

    private static ConfigEntry rate(int broker, String key) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(broker));
        return clients.admin(admin -> admin.describeConfigs(List.of(resource)).all())
                .get(resource)
                .get(key);
    }

    private static void assertNoThrottleIsLeft(String followersList) {
        Poll.eventually().untilAsserted(() -> {
            assertThat(clients.setting(bulky, LEADER_LIST)).isEmpty();
            assertThat(clients.setting(bulky, FOLLOWER_LIST)).isEqualTo(followersList);
            assertThat(rate(1, LEADER_RATE).value()).isEqualTo(STATIC_RATE);
            assertThat(Optional.ofNullable(rate(4, FOLLOWER_RATE)).filter(entry -> !entry.isDefault()))
                    .isEmpty();
        });
    }

    @Test
    void aFourthBrokerIsFilledAndThenDrainedUnderLoad() {
        String topic = clients.topic(8, 3, Map.of());
        rebalance(1, "--drain", 4).assertSucceeded();
        SteadyLoad load = new SteadyLoad(clients, topic);
        assertThat(rebalance(1, "--dry-run").out()).contains("stays empty until --fill 4");
        assertThat(rebalance(1, "--fill", 4, "--dry-run").out()).contains("0 -> ", bulky + "-", "To move: ");
        assertThat(moving()).isEmpty();

        assertThat(rebalance(3, "--fill", 4).assertSucceeded().out())
                .endsWith("The rebalance for an even load is done.\n");

        Poll.eventually().untilAsserted(() -> {
            List<JsonNode> nodes =
                    IntStream.rangeClosed(1, 4).mapToObj(RebalanceIT::share).toList();
            for (String measure : List.of("replicas", "leaders")) {
                IntSummaryStatistics counts = nodes.stream()
                        .mapToInt(node -> node.get(measure).asInt())
                        .summaryStatistics();
                assertThat(counts.getMax() - counts.getMin()).as(measure).isLessThanOrEqualTo(1);
            }
        });
        load.awaitProgress();
        CLUSTER.node(1).cli("cluster", "remove", 4).assertFailedWith("has replicas", "--drain 4");
        rebalance(1, "--drain", "3,4").assertFailedWith("too few brokers");
        rebalance(1, "--drain", 9).assertFailedWith("no broker 9", "brokers 1, 2, 3 and 4");
        drainTheFourth();
        load.awaitProgress();
        load.assertNothingLostOrRepeated();
        assertThat(CLUSTER.partitions(topic))
                .allMatch(partition -> partition.replicas().size() == 3);
        assertNoThrottleIsLeft("");
        CLUSTER.node(3).awaitEvent("cluster.rebalance", "an even load", "success");
    }

    @Test
    @Tag("slow")
    void itIsThrottledCanBeCancelledAndRemovesOnlyItsOwnThrottles() {
        clients.configure(ConfigResource.Type.TOPIC, bulky, FOLLOWER_LIST, "0:4,5:9");
        clients.configure(ConfigResource.Type.BROKER, "2", FOLLOWER_RATE, "2048");

        rebalance(2, "--fill", 4, "--throttle", "10KB", "--no-wait").assertSucceeded();

        Poll.eventually()
                .until(() -> moving().keySet().stream()
                        .anyMatch(partition -> partition.topic().equals(bulky)));
        assertThat(rate(4, FOLLOWER_RATE).value()).isEqualTo("10240");
        assertThat(rate(1, LEADER_RATE).value())
                .as("others' throttled replicas keep their speed")
                .isEqualTo(STATIC_RATE);
        assertThat(clients.setting(bulky, FOLLOWER_LIST).split(",")).allMatch(entry -> entry.matches("\\d:4|5:9"));
        assertThat(rebalance(3, "--status").out()).contains("Moved ", "at up to 10.0 KB/s");
        rebalance(3, "--drain", 4).assertFailedWith("A rebalance is running");
        clients.configure(ConfigResource.Type.BROKER, "3", FOLLOWER_RATE, "4096");

        assertThat(rebalance(3, "--cancel").assertSucceeded().out()).contains("is cancelled");

        assertThat(moving()).isEmpty();
        assertNoThrottleIsLeft("0:4,5:9");
        assertThat(rate(2, FOLLOWER_RATE).value()).isEqualTo("2048");
        assertThat(rate(3, FOLLOWER_RATE).value()).isEqualTo("4096");
        rebalance(3, "--cancel").assertFailedWith("No rebalance is running");
        clients.configure(ConfigResource.Type.BROKER, "3", FOLLOWER_RATE, null);
        clients.configure(ConfigResource.Type.TOPIC, bulky, FOLLOWER_LIST, null);
        clients.configure(ConfigResource.Type.BROKER, "2", FOLLOWER_RATE, null);
    }

    @Test
    @Tag("slow")
    void anotherBrokerGoesOnWhenTheConductorIsKilledAndAnUnrelatedReplicaRecoversAtFullSpeed() {
        rebalance(2, "--fill", 4, "--throttle", "10KB", "--no-wait").assertSucceeded();
        Poll.eventually()
                .until(() -> moving().keySet().stream()
                        .anyMatch(partition -> partition.topic().equals(bulky)));

        CLUSTER.node(1).process().kill();
        clients.fill(bulky, 8, 1 << 20);
        CLUSTER.node(1)
                .start()
                .cli("cluster", "health", "--returned", "--wait", 60)
                .assertSucceeded();
        assertThat(moving()).as("8 MB would take 13 minutes at the throttle").isNotEmpty();

        CLUSTER.node(1).stop();
        Program watch = CLUSTER.node(3).cliInBackground("cluster", "rebalance", "--throttle", "1GB");
        Poll.eventually().until(() -> "1073741824".equals(rate(4, FOLLOWER_RATE).value()) || !watch.isAlive());
        CLUSTER.node(1).start();
        assertThat(watch.finish().assertSucceeded().out()).contains("is done");
        assertThat(share(4).get("replicas").asInt()).isPositive();
        assertNoThrottleIsLeft("");
    }

    @Test
    @Tag("slow")
    void kafkasOwnToolStillReassigns() throws IOException {
        String topic = clients.topic(1, 2, Map.of());
        Path file = Files.writeString(
                Project.scratch("moves").resolve("moves.json"),
                "{\"version\":1,\"partitions\":[{\"topic\":\"" + topic + "\",\"partition\":0,\"replicas\":[4,1,2]}]}");
        Function<List<String>, Result> tool = options -> Archive.shared()
                .tool(
                        "reassign-partitions",
                        "--bootstrap-server",
                        CLUSTER.node(1).properties().address("PLAINTEXT"),
                        "--reassignment-json-file",
                        file,
                        options)
                .assertSucceeded();

        tool.apply(List.of("--execute", "--throttle", "1000000"));

        Poll.eventually().until(() -> tool.apply(List.of("--verify")).out().contains("is completed"));
        assertThat(CLUSTER.partitions(topic).get(0).replicas())
                .extracting(org.apache.kafka.common.Node::id)
                .containsExactly(4, 1, 2);
    }

    @Test
    @Tag("slow")
    void whereSwitchedOnANewBrokerIsFilledAndALostOneDrainedAndThenRemoved() {

        rebalance(1, "--drain", 4).assertSucceeded();
        Stream.of("auto.fill.seconds=0", "auto.drain.seconds=1", "auto=true")
                .forEach(setting -> CLUSTER.node(1)
                        .cli("config", "set", "corvid.rebalance." + setting)
                        .assertSucceeded());
        Function<Integer, Long> held = id -> CLUSTER.partitions(bulky).stream()
                .filter(partition -> partition.replicas().stream().anyMatch(replica -> replica.id() == id))
                .count();
        try (Node fifth = CLUSTER.broker(5).start()) {
            Poll.eventually()
                    .until(() -> held.apply(5) > 0
                            && rebalance(2, "--status").out().contains("the room on broker 5 is done"));
            assertThat(held.apply(4)).isZero();
            fifth.stop();

            Poll.eventually()
                    .until(() -> rebalance(2, "--status").out().contains("the long absence of broker 5 is done"));

            assertThat(held.apply(5)).isZero();
            assertThat(CLUSTER.node(2)
                            .cli("cluster", "remove", 5)
                            .assertSucceeded()
                            .out())
                    .contains("Removed node 5");
            CLUSTER.node(1).awaitEvent("cluster.rebalance", "Corvid:node", "the long absence");
        } finally {
            CLUSTER.node(1).cli("config", "unset", "corvid.rebalance.auto").assertSucceeded();
        }
    }

    @Test
    void healthNamesWhatDiffersAndWhatIsInTheWayOfAStop() {
        Node first = CLUSTER.node(1);
        rebalance(1, "--drain", 4).assertSucceeded();
        assertThat(first.cli("cluster", "health", "--wait", 60)
                        .assertSucceeded()
                        .out())
                .contains("broker,controller (active)", "The cluster is healthy.");
        FOURTH.cli("bundle", "install", TestJars.bundle(Greeter.class, "greeter", "1.0.0", Map.of()))
                .assertSucceeded();
        Poll.eventually()
                .untilAsserted(() -> first.cli("cluster", "health")
                        .assertFailedWith("Nodes differ in the plugin", "on node 4", "none on nodes 1, 2 and 3"));
        FOURTH.cli("bundle", "uninstall", "greeter").assertSucceeded();

        String pair = clients.topic(4, 2, Map.of());
        first.cli("cluster", "health", "--may-roll").assertFailedWith("topic " + pair, "--accept-downtime");
        assertThat(first.cli("cluster", "health", "--may-roll", "--accept-downtime", "--json")
                        .assertSucceeded()
                        .json()
                        .get("order"))
                .last()
                .hasToString("4");
        clients.admin(admin -> admin.deleteTopics(List.of(pair)).all());

        first.cli("cluster", "health", "--may-stop", 3, "--wait", 30).assertSucceeded();
        CLUSTER.node(3).stop();
        Poll.eventually()
                .untilAsserted(() -> first.cli("cluster", "health", "--may-stop")
                        .assertFailedWith("majority", "controller 3", bulky + "-0"));
        first.cli("cluster", "health").assertFailedWith("Not serving: broker 3", "Under-replicated");
        first.cli("cluster", "health", "--returned", 3).assertFailedWith("Node 3 does not serve");
        CLUSTER.node(3).start();
        first.cli("cluster", "health", "--returned", 3, "--wait", 60).assertSucceeded();
        first.cli("cluster", "health", "--may-stop", "--wait", 30).assertSucceeded();
    }

    @Test
    @Tag("slow")
    void everyNodeFindsTheQuorumAgainWhenItsLeaderHasRestarted() {
        CLUSTER.nodes()
                .forEach(node -> node.cli("cluster", "health", "--wait", 60).assertSucceeded());
        int active = FOURTH.cli("cluster", "health", "--json")
                .json()
                .get("controller")
                .asInt();

        CLUSTER.node(active).stop().start();

        CLUSTER.nodes()
                .forEach(node -> node.cli("cluster", "health", "--wait", 60).assertSucceeded());
    }

    @Test
    @Tag("slow")
    void setChangesWhatNeedsNoRestartAndNamesTheRest() {
        Object[] words = {
            "cluster",
            "set",
            "log.retention.ms=86400000",
            "num.partitions=" + 3,
            "log.retention.hours=1",
            "advertised.listeners=X://y:1",
            "--where-possible",
            "--json"
        };

        JsonNode report = FOURTH.cli(words).assertSucceeded().json();

        assertThat(report.get("changed")).extracting(JsonNode::asText).containsExactly("log.retention.ms");
        assertThat(report.get("fromFiles"))
                .extracting(JsonNode::asText)
                .contains("log.retention.hours", "advertised.listeners");
        Poll.eventually()
                .untilAsserted(() ->
                        assertThat(FOURTH.cli(words).json().get("changed")).isEmpty());
        assertThat(clients.setting(bulky, "retention.ms")).isEqualTo("86400000");
        FOURTH.cli("cluster", "set", "log.retention.ms=30d", "--where-possible")
                .assertFailedWith("Nothing was changed", "30d");
        FOURTH.cli("cluster", "set", "log.retension.ms=1").assertFailedWith("it is unknown");
        assertThat(clients.setting(bulky, "retention.ms")).isEqualTo("86400000");
        FOURTH.cli("cluster", "set", "log.retention.ms").assertSucceeded();
        Poll.eventually().until(() -> clients.setting(bulky, "retention.ms").equals("604800000"));
    }
}
