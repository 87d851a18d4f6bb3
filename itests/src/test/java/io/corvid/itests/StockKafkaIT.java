package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A node moves from stock Kafka to Corvid and back, with the same file and the same storage. */
class StockKafkaIT {

    /** Corvid is started on the very file that stock Kafka reads, with no key of ours in it. */
    private static Node corvidOn(StockKafka stock) {
        Path file = stock.configFile();
        Node node = new Node(stock.properties());
        stock.properties().remove("corvid.http.listener");
        return node.launch(file, "--set", "corvid.http.listener=").awaitReady();
    }

    private static void moveThereAndBack(Path oldJars, Path laterJars) {
        ServerProperties properties = new ServerProperties()
                .staticQuorumOfOne()
                .set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
                .set("allow.everyone.if.no.acl.found", true);
        try (StockKafka stock = new StockKafka(oldJars, properties)
                .format(Uuid.randomUuid().toString())
                .start()) {
            Clients clients = stock.clients();
            String topic = clients.topic(1, 1, Map.of("retention.ms", "123456789"));
            clients.send(topic, List.of("from stock"));
            Archive.shared()
                    .tool(
                            "acls",
                            "--bootstrap-server",
                            properties.address("PLAINTEXT"),
                            "--add",
                            "--deny-principal",
                            "User:*",
                            "--topic",
                            "closed")
                    .assertSucceeded();
            stock.process().terminate();

            try (Node node = corvidOn(stock)) {
                clients.send(topic, List.of("from Corvid"));
                assertThat(clients.values(topic)).containsExactly("from stock", "from Corvid");
                assertThatThrownBy(() -> clients.send("closed", List.of("x")))
                        .hasRootCauseInstanceOf(TopicAuthorizationException.class);
                node.stop();
            }

            try (StockKafka again = new StockKafka(laterJars, properties).start()) {
                assertThat(again.clients().values(topic)).containsExactly("from stock", "from Corvid");
                ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
                assertThat(clients.admin(admin ->
                                        admin.describeConfigs(List.of(resource)).all())
                                .get(resource)
                                .get("retention.ms")
                                .value())
                        .isEqualTo("123456789");
            }
        }
    }

    @Test
    void storageOfTheSameReleaseMovesThereAndBack() {
        moveThereAndBack(StockKafka.CURRENT, StockKafka.CURRENT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.3", "3.9"})
    @Tag("slow")
    void storageOfAnOlderReleaseMovesThereAndBack(String version) {
        moveThereAndBack(StockKafka.release(version), StockKafka.release(version));
    }

    @Test
    @Tag("slow")
    void stockKafkaOpensStorageThatCorvidFormatted() {
        ServerProperties properties = new ServerProperties().set("log.dirs", Project.scratch("storage"));
        String topic;
        try (Node node = new Node(properties).start()) {
            topic = node.clients().topic();
            node.clients().send(topic, List.of("from Corvid"));
            node.stop();
        }

        properties.set("controller.quorum.bootstrap.servers", properties.address("CONTROLLER"));
        try (StockKafka stock = new StockKafka(StockKafka.CURRENT, properties).start()) {
            assertThat(stock.clients().values(topic)).containsExactly("from Corvid");
        }
    }

    /** Kafka 3.3 has only a static quorum. */
    private static StockKafka stockFor(Node node, String version) {
        ServerProperties properties = node.properties();
        String clusterId = properties.get("corvid.cluster.id");
        String voters = properties.get("corvid.cluster.initial.controllers");
        if (version.equals("current")) {
            return new StockKafka(StockKafka.CURRENT, properties).format(clusterId, "--initial-controllers", voters);
        }
        properties
                .remove("corvid.cluster.initial.controllers")
                .remove("controller.quorum.bootstrap.servers")
                .set("controller.quorum.voters", voters.replaceAll(":[\\w-]{22}", ""));
        return new StockKafka(StockKafka.release(version), properties).format(clusterId);
    }

    @ParameterizedTest
    @ValueSource(strings = {"current", "3.3"})
    @Tag("slow")
    void aClusterIsConvertedNodeByNodeUnderLoad(String version) {
        try (Cluster cluster = new Cluster(Network.NETTY)) {
            List<StockKafka> stocks = cluster.nodes().stream()
                    .map(node -> stockFor(node, version))
                    .toList();
            try {
                stocks.forEach(StockKafka::launch);
                stocks.forEach(stock -> Wire.awaitServing(stock, "PLAINTEXT"));
                Poll.eventually()
                        .until(() -> cluster.clients()
                                        .admin(admin -> admin.describeCluster().nodes())
                                        .size()
                                == 3);
                String topic = cluster.clients().topic(3, 3, Map.of());
                SteadyLoad load = new SteadyLoad(cluster.clients(), topic);

                for (int id = 1; id <= 3; id++) {
                    stocks.get(id - 1).process().terminate();
                    cluster.node(id)
                            .set("corvid.features", "broker,restricted,acl")
                            .set("super.users", "User:ANONYMOUS")
                            .start();
                    cluster.node(1)
                            .cli("cluster", "health", "--returned", id, "--wait", 60)
                            .assertSucceeded();
                    load.awaitProgress();
                    assertPoliciesWaitFor(List.of("nodes 2 and 3", "node 3", "").get(id - 1), cluster.node(1));
                }

                load.assertNothingLostOrRepeated();
            } finally {
                stocks.forEach(StockKafka::close);
            }
        }
    }

    private static void assertPoliciesWaitFor(String stockNodes, Node corvid) {
        Path policy = Unchecked.get(
                () -> Files.writeString(Project.scratch("policy").resolve("policy.yaml"), "version: 1\n"));
        for (Result result : List.of(
                corvid.cli("policy", "set", "sealed", "encrypted"),
                corvid.cli("access", "apply", policy),
                corvid.cli("cluster", "health"))) {
            if (stockNodes.isEmpty()) {
                result.assertSucceeded();
            } else {
                result.assertFailedWith("tock Kafka", "runs on " + stockNodes + ".");
            }
        }
        assertThat(corvid.cli("policy", "list", "--json").json()).hasSize(stockNodes.isEmpty() ? 1 : 0);
    }
}
