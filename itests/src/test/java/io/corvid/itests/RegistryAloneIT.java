package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Payloads;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A node with no broker keeps its registry in a cluster of stock Kafka, and goes by that cluster's ACLs. */
@Tag("slow")
class RegistryAloneIT {
    private static final String FEATURES = "registry,acl,audit-log";
    private static final String ANYONE = "User:ANONYMOUS";
    private static final String CLUSTER_ID = Uuid.randomUuid().toString();
    private static final Map<String, String> SCHEMA = Map.of("schema", Payloads.AVRO);

    private final Node node = new Node().set("corvid.features", FEATURES);
    private final Registry registry = Registry.on(node);
    private StockKafka kafka;

    @AfterEach
    void stop() {
        node.close();
        if (kafka != null) {
            kafka.close();
        }
    }

    /** The node logs in as a user who is no super user there. */
    private void launchGuardedKafka() {
        ServerProperties properties = new ServerProperties()
                .staticQuorumOfOne()
                .listener("SASL", "SASL_PLAINTEXT")
                .set("sasl.enabled.mechanisms", "PLAIN")
                .set(
                        "listener.name.sasl.plain.sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required "
                                + "user_registry=\"open-sesame\";")
                .set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
                .set("super.users", ANYONE);
        launchKafka(properties);
        logInWith(node.encrypt("open-sesame"));
        Wire.awaitServing(kafka, "PLAINTEXT");
    }

    private void launchKafka(ServerProperties properties) {
        kafka = new StockKafka(StockKafka.CURRENT, properties)
                .format(CLUSTER_ID)
                .launch();
    }

    private void logInWith(String password) {
        Clients.sasl(kafka.properties().address("SASL"), "PLAIN", "registry", password)
                .settings()
                .forEach((key, value) -> node.set("corvid.client." + key, value));
    }

    /** Those that docs/configuration.md lists. */
    private void grantTheNodeItsRights() {
        kafka.clients()
                .grant(
                        right(ResourceType.TOPIC, "_schemas", PatternType.LITERAL, AclOperation.ALL),
                        right(ResourceType.TOPIC, "__corvid_", PatternType.PREFIXED, AclOperation.ALL),
                        right(ResourceType.TRANSACTIONAL_ID, "__corvid_", PatternType.PREFIXED, AclOperation.WRITE),
                        right(ResourceType.CLUSTER, "kafka-cluster", PatternType.LITERAL, AclOperation.DESCRIBE),
                        right(
                                ResourceType.CLUSTER,
                                "kafka-cluster",
                                PatternType.LITERAL,
                                AclOperation.DESCRIBE_CONFIGS));
    }

    private static AclBinding right(ResourceType type, String name, PatternType pattern, AclOperation operation) {
        return new AclBinding(
                new ResourcePattern(type, name, pattern),
                new AccessControlEntry("User:registry", "*", operation, AclPermissionType.ALLOW));
    }

    private void awaitAnswer(int status) {
        Poll.eventually()
                .untilAsserted(
                        () -> assertThat(registry.offer("orders-value", SCHEMA).status())
                                .isEqualTo(status));
    }

    @Test
    void itServesAuthorizesAndAudits() {
        launchGuardedKafka();
        grantTheNodeItsRights();
        node.start();
        assertThat(node.http("/health/ready").statusCode()).isEqualTo(200);
        assertThat(registry.offer("orders-value", SCHEMA).status()).isEqualTo(403);

        AclBinding mayWrite = User.acl(ANYONE, AclPermissionType.ALLOW, AclOperation.WRITE, "orders");
        kafka.clients().grant(mayWrite);
        awaitAnswer(200);
        assertThat(kafka.clients().values("_schemas"))
                .anySatisfy(value -> assertThat(value).contains("orders-value"));
        node.awaitEvent("schema.register", "orders-value", "success", CLUSTER_ID);

        kafka.clients()
                .admin(admin -> admin.deleteAcls(List.of(mayWrite.toFilter())).all());
        node.cliTyping("a long password\n", "user", "add", "carol").assertSucceeded();
        awaitAnswer(403);
        node.stop().assertHasNoTraceOf("open-sesame");
    }

    @Test
    void withNoClusterNamedTheStartSaysWhatToSet() {
        node.startAndFail().assertFailedWith("has no broker", "corvid.client.bootstrap.servers");
    }

    @Test
    void aRefusedLoginOrAMissingRightEndsTheStart() {
        launchGuardedKafka();
        node.startAndFail().assertFailedWith("read its ACLs", "Describe the cluster");

        logInWith("wrong");
        node.startAndFail().assertFailedWith("cannot log in", "corvid.client.*");
    }

    @Test
    void staleAclsAllowNothingUntilTheClusterIsBack() {
        launchGuardedKafka();
        grantTheNodeItsRights();
        kafka.clients().grant(User.acl(ANYONE, AclPermissionType.ALLOW, AclOperation.WRITE, "orders"));
        node.start();
        awaitAnswer(200);

        kafka.close();
        node.awaitStatus("No Kafka broker answers", "It is required and missing");
        assertThat(node.http("/health/ready").statusCode()).isEqualTo(503);
        assertThat(registry.get("/subjects/orders-value/versions/1").status()).isGreaterThanOrEqualTo(500);

        kafka.launch();
        awaitAnswer(200);
    }

    @Test
    void aClusterThatComesLateIsWaitedForAndOneWithNoAuthorizerHasNoAcls() {
        ServerProperties properties = new ServerProperties().staticQuorumOfOne();
        node.set("corvid.client.bootstrap.servers", properties.address("PLAINTEXT"))
                .set("allow.everyone.if.no.acl.found", true)
                .launch();
        Poll.eventually().until(() -> node.process().output().contains("No Kafka broker answers"));

        launchKafka(properties);
        node.awaitReady().awaitStatus("It has no authorizer");
        awaitAnswer(200);

        node.cli("config", "set", "corvid.client.bootstrap.servers=no-port").assertFailedWith("no-port", "rolled back");
        awaitAnswer(200);
    }

    @Test
    void featuresComeWhileItRunsAndABrokerTakesTheClustersPlace() {
        launchGuardedKafka();
        grantTheNodeItsRights();
        node.set("corvid.features", "registry").start();
        awaitAnswer(200);

        node.cli("feature", "install", "acl").assertSucceeded();
        awaitAnswer(403);
        node.cli("feature", "uninstall", "acl").assertSucceeded();

        node.cli("feature", "install", "broker").assertSucceeded();
        assertThat(registry.get("/subjects").ok()).isEmpty();
        node.cli("feature", "uninstall", "broker").assertSucceeded();
        assertThat(registry.get("/subjects").ok()).hasSize(1);
    }
}
