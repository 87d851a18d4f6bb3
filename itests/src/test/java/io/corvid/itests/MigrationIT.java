package io.corvid.itests;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Server;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import io.corvid.itests.support.ZooKeeperMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** From stock Kafka 3.9 on ZooKeeper to the present core on KRaft, under load, by the steps of docs/zookeeper.md. */
@Tag("slow")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class MigrationIT {
    private static final String CONTROLLER_FOR_BROKERS = "controller.quorum.bootstrap.servers";
    private static final String MIGRATING = "zookeeper.metadata.migration.enable";

    private final Node zooKeeper = ZooKeeperMode.server();
    private final List<Node> brokers = IntStream.rangeClosed(1, 3)
            .mapToObj(id -> User.guard(ZooKeeperMode.broker(id, zooKeeper), "broker-zk,acl,restricted")
                    .set("authorizer.class.name", "kafka.security.authorizer.AclAuthorizer")
                    .set("log.dirs", Project.scratch("storage"))
                    .set("offsets.topic.replication.factor", 3)
                    .set("min.insync.replicas", 2))
            .toList();
    private final Node controller = new Node(new ServerProperties().withoutListener("PLAINTEXT"))
            .set("corvid.features", "broker-zk,acl,restricted")
            .set("super.users", "User:ANONYMOUS")
            .set("process.roles", "controller")
            .set("node.id", 100);
    private final List<StockKafka> stocks = brokers.stream()
            .map(broker -> new StockKafka(StockKafka.release("3.9"), broker.properties()))
            .toList();
    private final Clients admin = Clients.plaintext(addresses("PLAINTEXT"));
    private final Clients alice = Clients.tls(addresses("SSL"), User.ALICE.certificates());
    private SteadyLoad load;

    @AfterEach
    void stop() {
        Stream.of(stocks, brokers, List.of(controller, zooKeeper))
                .flatMap(List::stream)
                .forEach(Server::close);
    }

    private String addresses(String listener) {
        return brokers.stream()
                .map(broker -> broker.properties().address(listener))
                .collect(joining(","));
    }

    private static Collection<AclBinding> acls(Clients clients) {
        return clients.admin(client -> client.describeAcls(AclBindingFilter.ANY).values());
    }

    private void roll(Consumer<Node> change) {
        for (Node broker : brokers) {
            broker.cli("cluster", "health", "--may-stop", "--wait", 90).assertSucceeded();
            change.accept(broker.stop());
            broker.start().cli("cluster", "health", "--returned", "--wait", 90).assertSucceeded();
            load.awaitProgress();
        }
    }

    @Test
    void recordsOffsetsAclsAndThePolicySurvive() throws IOException {
        zooKeeper.start();
        stocks.forEach(StockKafka::launch);
        stocks.forEach(stock -> Wire.awaitServing(stock, "PLAINTEXT"));
        Poll.eventually()
                .until(() ->
                        admin.admin(client -> client.describeCluster().nodes()).size() == 3);
        String topic = admin.topic(3, 3, Map.of("retention.ms", "123456789"));
        admin.grant(
                User.ALICE.may(AclOperation.WRITE, topic),
                User.ALICE.may(AclOperation.READ, topic),
                User.EVE.may(AclOperation.WRITE, topic));
        Map<TopicPartition, OffsetAndMetadata> position =
                Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(7));
        admin.admin(
                client -> client.alterConsumerGroupOffsets("billing", position).all());
        Poll.eventually()
                .until(() ->
                        stocks.stream().allMatch(stock -> acls(stock.clients()).size() == 3));
        load = new SteadyLoad(alice, topic, Duration.ofMillis(10));

        convert();
        rebalance();
        migrate();
        upgrade();

        load.assertNothingLostOrRepeated();
        var kept =
                admin.admin(client -> client.listConsumerGroupOffsets("billing").partitionsToOffsetAndMetadata());
        assertThat(kept).isEqualTo(position);
        assertThat(admin.setting(topic, "retention.ms")).isEqualTo("123456789");
        assertThat(acls(admin)).hasSize(4);
        assertThat(User.EVE.write(brokers.get(0), topic)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
        brokers.get(0).cli("policy", "set", "sealed", "encrypted").assertSucceeded();
        controller.cli("cluster", "health", "--wait", 60).assertSucceeded();
    }

    private void convert() throws IOException {
        Path policy = Files.writeString(Project.scratch("policy").resolve("policy.yaml"), """
                version: 1
                rules:
                  not-eve: {effect: deny, principals: ["User:CN=eve"], operations: [all], resources: ["topic:*"]}
                """);
        for (int i = 0; i < brokers.size(); i++) {
            stocks.get(i).process().terminate();
            brokers.get(i)
                    .start()
                    .cli("cluster", "health", "--returned", "--wait", 90)
                    .assertSucceeded();
            load.awaitProgress();
            if (i == 1) {
                brokers.get(0).cli("access", "apply", policy).assertFailedWith("stock Kafka", "runs on node 3.");
            }
        }
        brokers.get(0).cli("access", "apply", policy).assertSucceeded();
    }

    private void rebalance() {
        Map<Integer, List<Integer>> onTwo =
                IntStream.range(0, 6).boxed().collect(toMap(partition -> partition, partition -> List.of(1, 2)));
        admin.admin(client -> client.createTopics(
                        List.of(new NewTopic("lopsided", onTwo).configs(Map.of("min.insync.replicas", "1"))))
                .all());
        admin.fill("lopsided", 6, 100_000);

        brokers.get(1).cli("cluster", "rebalance").assertSucceeded();

        assertThat(brokers.get(1)
                        .cli("cluster", "health", "--wait", 60, "--json")
                        .assertSucceeded()
                        .json()
                        .get("nodes"))
                .extracting(node -> node.get("replicas").asInt())
                .containsOnly(9);
    }

    private void migrate() {
        String quorum = controller.properties().address("CONTROLLER");
        controller
                .set(
                        "corvid.cluster.id",
                        admin.admin(client -> client.describeCluster().clusterId()))
                .set(MIGRATING, true)
                .set("zookeeper.connect", ZooKeeperMode.address(zooKeeper))
                .start("--bootstrap");
        controller.awaitStatus("waits for every broker");

        roll(broker -> broker.set(MIGRATING, true)
                .set(CONTROLLER_FOR_BROKERS, quorum)
                .set("controller.listener.names", "CONTROLLER"));
        controller.awaitStatus("has been migrated");
        controller.cli("cluster", "health", "--may-stop").assertFailedWith("can tell of controller 100");
        admin.grant(User.ALICE.may(AclOperation.READ, "during"));
        assertThat(new AuditTrail(controller).story("during")).containsExactly("acl.create success");
        brokers.forEach(
                broker -> assertThat(new AuditTrail(broker).story("during")).isEmpty());

        roll(broker -> {
            broker.set("process.roles", "broker")
                    .set("node.id", broker.properties().get("broker.id"));
            Stream.of("broker.id", "zookeeper.connect", MIGRATING).forEach(broker.properties()::remove);
        });
        controller.stop().properties().remove(MIGRATING).remove("zookeeper.connect");
        controller.start().awaitStatus("The migration is complete");
        zooKeeper.stop();
    }

    private void upgrade() {
        controller.stop().set("corvid.features", "broker,acl,restricted").start();
        controller.cli("policy", "set", "sealed", "encrypted").assertFailedWith("broker-zk", "nodes 1, 2 and 3");
        roll(broker -> broker.set("corvid.features", "broker,acl,restricted"));
        Archive.shared()
                .tool("features", "--bootstrap-server", addresses("PLAINTEXT"), "upgrade", "--release-version", "4.3")
                .assertSucceeded();
        load.awaitProgress();
    }
}
