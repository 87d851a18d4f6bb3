package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.S3Proxy.Fault;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.TieredTopic;
import io.corvid.itests.support.Wire;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tiered storage with replicas, with separate roles, and where Kafka's own clients must log in and be allowed. */
@Tag("slow")
class TieredClusterIT {
    private static final String METADATA = "__remote_log_metadata";

    @Test
    void aBrokerThatLostItsDiskServesTheWholeHistory() {
        try (S3 s3 = new S3();
                Cluster cluster = new Cluster(Network.NETTY)) {
            cluster.nodes()
                    .forEach(node -> TieredTopic.tiering(node, s3)
                            .set("rlmm.config.remote.log.metadata.topic.num.partitions", 3));
            Clients clients = cluster.start().clients();
            TieredTopic topic =
                    new TieredTopic(clients, s3, 3, Map.of()).send(4).moveToS3();
            Node victim = cluster.node(
                    cluster.partitions(topic.name()).get(0).leader().id());

            victim.process().kill();
            Program.run("rm", "-r", victim.data()).assertSucceeded();
            topic.send(2)
                    .awaitOnlyRemote()
                    .set(Map.of("local.retention.ms", "-2"))
                    .send(1);
            victim.start("--join");
            cluster.awaitInSync(topic.name());
            int id = Integer.parseInt(victim.properties().get("node.id"));
            Poll.eventually().ignoreExceptions().until(() -> {
                Set<TopicPartition> partition = Set.of(new TopicPartition(topic.name(), 0));
                clients.admin(admin ->
                        admin.electLeaders(ElectionType.PREFERRED, partition).partitions());
                return cluster.partitions(topic.name()).get(0).leader().id() == id;
            });

            topic.assertWhole();
            assertThat(topic.count(victim, "RemoteFetchBytesPerSec")).isGreaterThan(5 << 20);
            assertThat(cluster.partitions(METADATA))
                    .hasSize(3)
                    .allSatisfy(partition -> assertThat(partition.replicas()).hasSize(3));
            topic.delete();
            topic.awaitNoObjects();
        }
    }

    @Test
    void aLeaderThatIsKilledInACopyIsFollowedByOneThatCopiesItAgainAndClearsUpWhenItReturns() {
        try (S3 s3 = new S3();
                Cluster cluster = new Cluster(Network.NETTY)) {
            cluster.nodes()
                    .forEach(node -> TieredTopic.tiering(node, s3)
                            .set("rlmm.config.remote.log.metadata.topic.num.partitions", 3));
            Clients clients = cluster.start().clients();
            TieredTopic topic = new TieredTopic(clients, s3, 3, Map.of("segment.bytes", "100000000")).send(10);
            Node leader = cluster.node(
                    cluster.partitions(topic.name()).get(0).leader().id());
            s3.proxy().inject(Fault.HANG, 1, request -> request.target().contains("partNumber=2"));
            topic.dropLocalCopy();
            Poll.eventually().until(() -> s3.proxy().injected() > 0);

            leader.process().kill();

            Poll.eventually().until(() -> !topic.keys().isEmpty());
            topic.awaitOnlyRemote().assertWhole();
            assertThat(topic.uploads()).hasSize(1);
            leader.start();
            Poll.eventually().until(() -> topic.uploads().isEmpty());
            topic.assertWhole();
        }
    }

    @Test
    void aLoneNodeThatAllowsNothingStillKeepsTrackOfItsSegments() {
        try (S3 s3 = new S3();
                Node node = TieredTopic.hurried(new Node(), s3)
                        .set("corvid.features", "broker,acl,restricted,s3-tiered")
                        .start()) {
            try (Wire wire = Wire.to(node, "PLAINTEXT")) {
                assertThat(wire.create("refused")).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
            }
            Poll.eventually().until(() -> Files.exists(node.data().resolve("kafka/" + METADATA + "-0")));
            node.cli("access", "apply", AccessIT.policy("""
                    version: 1
                    rules:
                      tests: {effect: allow, principals: "*", operations: all, resources: ["topic:test-*"]}
                    """)).assertSucceeded();

            TieredTopic topic = new TieredTopic(node.clients(), s3).send(2).moveToS3();

            topic.assertWhole();
            node.stop().start();
            topic.assertWhole();
        }
    }

    @Test
    void itWorksWithSaslBetweenBrokers() {
        String login = "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"node\" "
                + "password=\"of-the-node\" user_node=\"of-the-node\";";
        try (S3 s3 = new S3();
                Node node = TieredTopic.tiering(
                                new Node(new ServerProperties().listener("INNER", "SASL_PLAINTEXT")), s3)
                        .set("inter.broker.listener.name", "INNER")
                        .set("sasl.enabled.mechanisms", "PLAIN")
                        .set("sasl.mechanism.inter.broker.protocol", "PLAIN")
                        .set("listener.name.inner.plain.sasl.jaas.config", login)
                        .start()) {
            new TieredTopic(node.clients(), s3).send(2).moveToS3().assertWhole();

            assertThat(node.log("server.log")).doesNotContain("of-the-node");
        }
    }

    @Test
    void separateRolesOnMutualTlsNeedNoMoreSettingsAndEvenASuperUserCannotTouchTheMetadata() {
        String clusterId = Uuid.randomUuid().toString();
        ServerProperties ofController = ServerProperties.controllerOnTls();
        ServerProperties ofBroker = ServerProperties.brokerOnTls(ofController).set("inter.broker.listener.name", "SSL");
        Stream.of(ofController, ofBroker)
                .forEach(each -> each.set("corvid.cluster.id", clusterId)
                        .set("corvid.features", "broker,acl,s3-tiered")
                        .set("corvid.node.principals", "User:CN=broker")
                        .set("super.users", "User:CN=broker;User:CN=client"));
        try (S3 s3 = new S3();
                Node controller = new Node(ofController);
                Node broker = TieredTopic.hurried(new Node(ofBroker), s3)) {
            broker.launch();
            controller.start("--bootstrap");

            new TieredTopic(broker.awaitReady().tlsClients(), s3)
                    .send(2)
                    .moveToS3()
                    .assertWhole();

            Poll.eventually().untilAsserted(() -> {
                try (Wire wire = new Wire(Certificates.CLIENT.connect(ofBroker.port("SSL")))) {
                    // An empty batch could do no harm, should the guard be late.
                    assertThat(wire.offer(METADATA, MemoryRecords.EMPTY).errorCode())
                            .isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED.code());
                }
            });
            assertThatThrownBy(() -> broker.tlsClients()
                            .admin(admin ->
                                    admin.deleteTopics(List.of(METADATA)).all()))
                    .hasRootCauseInstanceOf(TopicAuthorizationException.class);
            assertThat(controller.cli("status").assertSucceeded().out()).contains("A controller only allows it");
        }
    }
}
