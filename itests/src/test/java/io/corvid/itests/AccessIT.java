package io.corvid.itests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.StrictLoad;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.apache.kafka.common.requests.AlterConfigsResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The features {@code acl} and {@code restricted} together, as an administrator uses them. */
class AccessIT {
    private static final String NOTHING = "version: 1\n";
    private static Node node;
    private static Clients admin;

    @BeforeAll
    static void start() {
        node = User.guardedNode("broker,acl,restricted,audit-topic").start();
        admin = node.clients();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @AfterEach
    void clearThePolicy() {
        apply(NOTHING).assertSucceeded();
    }

    static Path policy(String text) {
        return Unchecked.get(() -> Files.writeString(Project.scratch("policy").resolve("policy.yaml"), text));
    }

    private static Result apply(String text, String... options) {
        return node.cli("access", "apply", policy(text), List.of(options));
    }

    static String allowing(User user, String operations, String resources) {
        return """
                version: 1
                rules:
                  granted:
                    effect: allow
                    principals: %s
                    operations: [%s]
                    resources: [%s]
                """.formatted(user.principal(), operations, resources);
    }

    private static JsonNode explain(User user, String... question) {
        return node.cli("access", "explain", user.principal(), List.of(question), "--json")
                .assertSucceeded()
                .json();
    }

    private static void awaitWrite(User user, String topic, Errors expected) {
        Poll.eventually().until(() -> user.write(node, topic) == expected);
    }

    @Test
    void kafkasToolManagesAclsAndAnIdempotentProducerNeedsOnlyItsTopic() {
        User user = new User("producer");
        String topic = admin.topic();
        List<String> server = List.of("--bootstrap-server", node.properties().address("PLAINTEXT"), "--topic", topic);
        assertThat(user.write(node, topic)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);

        Archive.shared()
                .tool("acls", server, "--add", "--allow-principal", user.principal(), "--operation", "Write")
                .assertSucceeded();

        awaitWrite(user, topic, Errors.NONE);
        user.at(node).with("enable.idempotence", true).send(topic, List.of("x"));
        assertThat(Archive.shared().tool("acls", server, "--list").out()).contains(user.principal(), "WRITE");
        assertThat(explain(user, "Describe", "topic:" + topic).get("rule").asText())
                .isEqualTo("ACL ALLOW " + user.principal() + " from * WRITE on TOPIC LITERAL " + topic);
    }

    @Test
    void anIdempotentProducerNeedsOnlyItsTopicUnderAPolicyToo() {
        User user = new User("by-policy");
        String topic = admin.topic();
        assertThat(explain(user, "write", "topic").get("decision").asText()).isEqualTo("denied");

        apply(allowing(user, "write", "topic:" + topic)).assertSucceeded();

        user.at(node).with("enable.idempotence", true).send(topic, List.of("x"));
        assertThat(admin.values(topic)).containsExactly("x");
    }

    @Test
    void aDenyThatCameFirstIsNeverMissedAndOutlivesItsNeighbours() {
        String topic = admin.topic();
        AclBinding everyone = User.acl("User:*", AclPermissionType.ALLOW, AclOperation.WRITE, topic);
        AclBinding alice = User.ALICE.may(AclOperation.WRITE, topic);
        try (StrictLoad eve =
                new StrictLoad().writing(User.EVE.wireTo(node), topic, Errors.TOPIC_AUTHORIZATION_FAILED)) {
            eve.awaitProgress();
            admin.grant(User.EVE.mayNot(AclOperation.WRITE, topic), everyone, alice);
            awaitWrite(User.ALICE, topic, Errors.NONE);

            admin.admin(client -> client.deleteAcls(List.of(alice.toFilter())).all());

            Poll.eventually()
                    .until(() -> explain(User.ALICE, "write", topic)
                            .get("rule")
                            .asText()
                            .contains("User:*"));
            eve.awaitProgress();
        }
        admin.admin(client -> client.deleteAcls(List.of(everyone.toFilter())).all());
        awaitWrite(User.ALICE, topic, Errors.TOPIC_AUTHORIZATION_FAILED);
    }

    @Test
    void anAclThatDeniesBeatsARoleThatGrants() {
        String topic = admin.topic();
        apply(allowing(User.ALICE, "read", "topic:" + topic)).assertSucceeded();
        assertThat(User.ALICE.at(node).values(topic)).isEmpty();
        assertThat(node.cli("access", "explain", User.ALICE.principal(), "read", topic)
                        .out())
                .contains("allowed", "authorizer.restricted", "rule \"granted\" on line 3");

        admin.grant(User.ALICE.mayNot(AclOperation.READ, topic));

        Poll.eventually()
                .until(() -> explain(User.ALICE, "read", topic)
                        .get("authorizer")
                        .asText()
                        .endsWith(".acl"));
        admin.send(topic, List.of("secret"));
        assertThatThrownBy(() -> User.ALICE.at(node).values(topic)).isInstanceOf(TopicAuthorizationException.class);
    }

    @Test
    void aDryRunAndAWrongFileChangeNothing() {
        String topic = admin.topic();
        String first = allowing(User.ALICE, "write", "topic:" + topic) + "    networks: 127.0.0.0/24\n";
        apply(first).assertSucceeded();

        assertThat(apply(first.replace("127.0.0.0", "10.0.0.0"), "--dry-run")
                        .assertSucceeded()
                        .out())
                .isEqualTo("changed rule granted\n  - network 127.0.0.0/24\n  + network 10.0.0.0/24\n"
                        + "Nothing was applied.\n");
        apply(first.replace("/24", "/33")).assertFailedWith("line 8", "/33", "unchanged");

        assertThat(User.ALICE.write(node, topic)).isEqualTo(Errors.NONE);
        assertThat(explain(User.ALICE, "write", topic, "--from", "127.0.1.1")
                        .get("decision")
                        .asText())
                .isEqualTo("denied");
        assertThat(node.cli("access", "show").out()).isEqualTo(first);
        assertThat(node.events("--type", "access.apply", "--outcome", "success"))
                .last()
                .asString()
                .contains("+ network 127.0.0.0/24", "OS:");
    }

    @Test
    @Tag("slow")
    void aLargePolicySavedOnWindowsAppliesAndOutlivesTheCore() throws IOException {
        String topic = admin.topic();
        String members = new Random(1)
                .longs(8000)
                .mapToObj(number -> "    - User:" + number + "\n")
                .collect(joining());
        String text =
                "\uFEFF# Политика\n" + allowing(User.ALICE, "write", "topic:" + topic) + "groups:\n  many:\n" + members;
        Path file = Files.writeString(policy(""), text.replace("\n", " \r\n"), StandardCharsets.UTF_16LE);

        node.cli("access", "apply", file).assertSucceeded();
        node.cli("bundle", "restart", "broker").assertSucceeded();

        assertThat(User.ALICE.write(node, topic)).isEqualTo(Errors.NONE);
    }

    @Test
    void aFenceKeepsAnAdministratorFromRecordsAndNotFromTheTopic() {
        User root = new User("root");
        String topic = admin.topic();
        admin.send(topic, List.of("secret"));
        apply(allowing(root, "all", "'topic:*', cluster") + "fences:\n  cards: {topics: " + topic + "}\n")
                .assertSucceeded();

        root.at(node).grant(root.may(AclOperation.ALL, topic));
        root.at(node).configure(ConfigResource.Type.TOPIC, topic, "retention.ms", "99999999");

        assertThatThrownBy(() -> root.at(node).values(topic)).isInstanceOf(TopicAuthorizationException.class);
        assertThat(explain(root, "cluster-action", "cluster").get("rule").asText())
                .contains("fence");
        assertThat(explain(root, "alter-logins", "cluster").get("rule").asText())
                .contains("fence");
        assertThatThrownBy(() -> root.at(node)
                        .admin(client -> client.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                                        "reader", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), "mine")))
                                .all()))
                .hasRootCauseInstanceOf(ClusterAuthorizationException.class);
        assertThatThrownBy(() -> root.at(node).configureBroker("listener.name.ssl.ssl.truststore.type", "PEM"))
                .hasRootCauseInstanceOf(ClusterAuthorizationException.class);
        root.at(node).configureBroker("log.cleaner.backoff.ms", "20000");
        assertThat(admin.values(topic)).containsExactly("secret");
    }

    @Test
    void aDenyOnATopicHoldsAgainstTheRightToCreateAndDeleteOnTheCluster() {
        User root = new User("creator");
        admin.create("kept.a");
        apply(allowing(root, "create, delete", "cluster")
                        + "  kept: {effect: deny, principals: '*', operations: all, resources: topic:kept.*}\n")
                .assertSucceeded();

        root.at(node)
                .admin(client -> client.createTopics(List.of(new NewTopic("free", 1, (short) 1)))
                        .all());
        root.at(node).admin(client -> client.deleteTopics(List.of("free")).all());

        assertThatThrownBy(() -> root.at(node).create("kept.b"))
                .hasRootCauseInstanceOf(TopicAuthorizationException.class);
        assertThatThrownBy(() -> root.at(node)
                        .admin(client -> client.deleteTopics(List.of("kept.a")).all()))
                .hasRootCauseInstanceOf(TopicAuthorizationException.class);
    }

    @Test
    void noRightReachesCorvidsOwnTopicsAndSettings() {
        User root = new User("almighty");
        String everything = allowing(root, "all", "'topic:*', cluster");
        apply(everything).assertSucceeded();
        Clients clients = root.at(node);
        Poll.eventually()
                .ignoreExceptions()
                .until(() -> clients.values("__corvid_audit").stream().anyMatch(event -> event.contains("almighty")));

        assertThat(root.write(node, "__corvid_audit")).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
        List.<Unchecked.Action>of(
                        () -> clients.admin(client ->
                                client.deleteTopics(List.of("__corvid_audit")).all()),
                        () -> clients.create("__corvid_mine"),
                        () -> clients.create("__corvid.twin"),
                        () -> clients.configure(ConfigResource.Type.TOPIC, "__corvid_audit", "retention.ms", "1"),
                        () -> clients.configure(ConfigResource.Type.BROKER, "", "corvid.document.access-policy", null))
                .forEach(attempt ->
                        assertThatThrownBy(attempt::run).hasRootCauseInstanceOf(AuthorizationException.class));

        // The legacy request deletes every key that it omits.
        admin.configure(ConfigResource.Type.BROKER, "", "log.cleaner.backoff.ms", "20000");
        ConfigResource cluster = new ConfigResource(ConfigResource.Type.BROKER, "");
        AlterConfigsRequest.Config only = new AlterConfigsRequest.Config(List.of(
                new AlterConfigsRequest.ConfigEntry("min.insync.replicas", "1"),
                new AlterConfigsRequest.ConfigEntry("log.cleaner.threads", "2")));
        try (Wire wire = root.wireTo(node)) {
            assertThat(wire.<AlterConfigsResponse>call(
                                    new AlterConfigsRequest.Builder(Map.of(cluster, only), false).build())
                            .errorCounts())
                    .containsOnlyKeys(Errors.NONE);
        }
        Poll.eventually()
                .until(() -> admin.admin(client ->
                                        client.describeConfigs(List.of(cluster)).all())
                                .get(cluster)
                                .get("log.cleaner.threads")
                        != null);
        assertThat(admin.admin(client ->
                                client.describeConfigs(List.of(cluster)).all())
                        .get(cluster)
                        .get("log.cleaner.backoff.ms"))
                .isNull();
        assertThat(node.cli("access", "show").out()).isEqualTo(everything);
    }

    @Test
    void mistakesInAQuestionAreExplained() {
        node.cli("access", "explain", "alice", "reed", "orders").assertFailedWith("no operation \"reed\"", "READ");
        node.cli("access", "explain", "alice", "read", "topik:orders").assertFailedWith("no resource type \"topik\"");
        node.cli("access", "apply", "absent.yaml").assertFailedWith("absent.yaml is not a file");
    }
}
