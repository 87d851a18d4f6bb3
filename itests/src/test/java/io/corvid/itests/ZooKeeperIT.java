package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.plugins.gatekeeper.Gatekeeper;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.StrictLoad;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import io.corvid.itests.support.ZooKeeperMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One broker in ZooKeeper mode, with the authorizers and audit providers that the other core runs. */
class ZooKeeperIT {
    private static final Node ZOOKEEPER = ZooKeeperMode.server();
    private static final Node BROKER = User.guard(
                    ZooKeeperMode.broker(1, ZOOKEEPER), "broker-zk,restricted,audit-log,audit-topic")
            .set("authorizer.class.name", "kafka.security.authorizer.AclAuthorizer");
    private static final AuditTrail TRAIL = new AuditTrail(BROKER);
    private static Clients admin;

    @BeforeAll
    static void start() {
        Stream.of(ZOOKEEPER.launch(), BROKER.launch()).toList().forEach(Node::awaitReady);
        admin = BROKER.clients();
    }

    @AfterAll
    static void stop() {
        try (ZOOKEEPER;
                BROKER) {
            BROKER.stop();
            ZOOKEEPER.stop();
        }
    }

    private static void awaitWrite(String topic, Errors expected) {
        Poll.eventually()
                .untilAsserted(() -> assertThat(User.ALICE.write(BROKER, topic)).isEqualTo(expected));
    }

    @Test
    void aclsAndThePolicyDecideAndOutliveALegacyChangeOfSettingsAndARestart() throws IOException {
        String topic = admin.topic();
        String fenced = admin.topic();
        awaitWrite(topic, Errors.TOPIC_AUTHORIZATION_FAILED);
        admin.grant(User.ALICE.may(AclOperation.WRITE, topic), User.ALICE.may(AclOperation.WRITE, fenced));
        awaitWrite(fenced, Errors.NONE);

        Path policy = Files.writeString(Project.scratch("policy").resolve("policy.yaml"), """
                version: 1
                rules:
                  closed: {effect: deny, principals: ["*"], operations: [write], resources: ["topic:%s"]}
                """.formatted(fenced));
        BROKER.cli("access", "apply", policy).assertSucceeded();
        try (Wire wire = Wire.to(BROKER, "PLAINTEXT")) {
            var retention = new AlterConfigsRequest.Config(
                    List.of(new AlterConfigsRequest.ConfigEntry("log.retention.ms", "86400000")));
            AbstractResponse response = wire.call(new AlterConfigsRequest.Builder(
                            Map.of(new ConfigResource(ConfigResource.Type.BROKER, ""), retention), false)
                    .build());
            assertThat(response.errorCounts()).containsOnlyKeys(Errors.NONE);
        }
        BROKER.cli("bundle", "restart", "broker-zk").assertSucceeded();

        awaitWrite(topic, Errors.NONE);
        assertThat(User.ALICE.write(BROKER, fenced)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
        assertThat(admin.setting(topic, "retention.ms")).isEqualTo("86400000");
        assertThat(BROKER.cli("access", "explain", User.ALICE.principal(), "write", fenced)
                        .out())
                .contains("denied", "closed");
    }

    @Test
    void eachChangeIsAuditedWithItsRealOutcome() {
        String topic = admin.topic();
        assertThatThrownBy(() -> admin.create(topic)).hasRootCauseInstanceOf(TopicExistsException.class);
        admin.configure(ConfigResource.Type.TOPIC, topic, "retention.ms", "5000000");
        admin.configure(ConfigResource.Type.TOPIC, topic, "retention.ms", "6000000");
        admin.grant(
                User.EVE.may(AclOperation.DESCRIBE, topic),
                User.EVE.may(AclOperation.DELETE, ResourceType.CLUSTER, "kafka-cluster"));
        Poll.eventually().until(() -> User.EVE.at(BROKER).topics().contains(topic));
        assertThatThrownBy(() -> User.EVE
                        .at(BROKER)
                        .admin(eve -> eve.deleteTopics(List.of(topic)).all()))
                .hasRootCauseInstanceOf(TopicAuthorizationException.class);
        admin.send("unasked", List.of("first"));

        TRAIL.await(
                topic,
                List.of("error", "changes/retention.ms"),
                "topic.create success",
                "topic.create failure TOPIC_ALREADY_EXISTS",
                "config.alter success {old:null,new:5000000}",
                "config.alter success {old:5000000,new:6000000}",
                "acl.create success",
                "topic.delete denied TOPIC_AUTHORIZATION_FAILED");
        assertThat(TRAIL.story("unasked", "node")).containsExactly("topic.create success 1");
        Poll.eventually().untilAsserted(() -> {
            assertThat(BROKER.log("audit.jsonl")).contains("TOPIC_ALREADY_EXISTS");
            assertThat(admin.values("__corvid_audit")).anyMatch(event -> event.contains("TOPIC_ALREADY_EXISTS"));
        });
    }

    @Test
    void aPluginIsReplacedWithNoFailedRequest() {
        String topic = admin.topic();
        String forbidden = admin.create("forbidden.one");
        admin.grant(User.ALICE.may(AclOperation.WRITE, topic), User.ALICE.may(AclOperation.WRITE, forbidden));
        awaitWrite(forbidden, Errors.NONE);
        Path jar = TestJars.bundle(Gatekeeper.class, Gatekeeper.NAME, "1", Map.of());
        BROKER.cli("bundle", "install", jar).assertSucceeded();

        try (StrictLoad load = new StrictLoad()
                .writing(User.ALICE.wireTo(BROKER), topic, Errors.NONE)
                .writing(User.ALICE.wireTo(BROKER), forbidden, Errors.TOPIC_AUTHORIZATION_FAILED)) {
            for (int swap = 0; swap < 3; swap++) {
                BROKER.cli("bundle", "install", jar).assertSucceeded();
                load.awaitProgress();
            }
        }
    }

    @Test
    void theClusterIsJudgedAndWhatThisEngineCannotDoIsRefused() {
        assertThat(BROKER.cli("cluster", "health", "--wait", 30)
                        .assertSucceeded()
                        .out())
                .contains("broker (active)");
        ZOOKEEPER.cli("cluster", "health", "--may-stop").assertFailedWith("1 server has none to spare");
        BROKER.cli("policy", "set", "orders", "encrypted").assertFailedWith("broker-zk has no record policies");
        BROKER.cli("feature", "install", "registry").assertFailedWith("broker-zk cannot run registry");
        admin.configure(ConfigResource.Type.BROKER_LOGGER, "1", "kafka.server.KafkaApis", "WARN");
    }

    @ParameterizedTest
    @Tag("slow")
    @CsvSource({
        "corvid.network, netty, cannot serve its listeners with Netty",
        "corvid.features, 'broker-zk,s3-tiered', cannot run s3-tiered",
        "control.plane.listener.name, CONTROLLER, Remove control.plane.listener.name",
        "corvid.cluster.id, MkU3OEVBNTcwNTJENDM2Qk, the cluster in ZooKeeper is",
        "corvid.features, broker, Set corvid.features=broker-zk"
    })
    void aStartIsRefused(String key, String value, String message) {
        try (Node node = ZooKeeperMode.broker(2, ZOOKEEPER).set(key, value)) {
            node.startAndFail().assertFailedWith(message);
        }
    }

    @Test
    @Tag("slow")
    void httpUsersWorkHereAndARegistryServesItFromANodeOfItsOwn() throws IOException {
        BROKER.cliTyping("a-long-password\n", "user", "add", "dora").assertSucceeded();
        Path schema = Files.writeString(Project.scratch("schema").resolve("text.avsc"), "\"string\"");
        try (Node registry = new Node(ServerProperties.empty())
                .set("corvid.features", "registry")
                .set("corvid.registry.listener", "http://127.0.0.1:" + Ports.free())
                .set("corvid.client.bootstrap.servers", BROKER.properties().address("PLAINTEXT"))
                .start()) {
            registry.cli("schema", "register", "orders-value", schema).assertSucceeded();
            assertThat(registry.cli("user", "list").assertSucceeded().out()).contains("dora");
        }
    }

    @Test
    @Tag("slow")
    void aPlaceholderInADynamicSettingIsRefused() {
        assertThatThrownBy(
                        () -> admin.configureBroker("listener.name.ssl.ssl.key.password", "${vault:secret/kafka:key}"))
                .hasMessageContaining("only the node's file");
    }

    @Test
    @Tag("slow")
    void clientsAndTheNodesOwnServicesLogInWithPasswords() {
        Node node = ZooKeeperMode.broker(1, ZOOKEEPER)
                .set("zookeeper.connect", ZooKeeperMode.address(ZOOKEEPER) + "/other");
        node.properties().listener("PLAINTEXT", "SASL_PLAINTEXT");
        node.set("sasl.enabled.mechanisms", "PLAIN")
                .set("sasl.mechanism.inter.broker.protocol", "PLAIN")
                .set(
                        "listener.name.plaintext.plain.sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"node\" "
                                + "password=\"n\" user_node=\"n\" user_ann=\"a\";");
        try (node) {
            node.start().cli("cluster", "health").assertSucceeded();
            node.cli("bundle", "restart", "broker-zk").assertSucceeded();

            Clients.sasl(node.properties().address("PLAINTEXT"), "PLAIN", "ann", "a")
                    .assertServed();
            assertThatThrownBy(Clients.sasl(node.properties().address("PLAINTEXT"), "PLAIN", "ann", "wrong")::topics)
                    .hasRootCauseInstanceOf(SaslAuthenticationException.class);
            node.awaitEvent("login.failure", "SASL_AUTHENTICATION_FAILED");
        }
    }
}
