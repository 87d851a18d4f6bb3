package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.plugins.gatekeeper.Gatekeeper;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.MetadataResponse;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A lone plaintext node with no super user, whose own requests look like any client's. */
@Tag("slow")
class LoneNodeAccessIT {
    private static Errors write(Node node, String topic) {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            return wire.write(topic);
        }
    }

    @Test
    void anOpenNodeGainsAuthorizersWhileItRunsAndALockOutIsRepairedThroughTheAdminSocket() {
        try (Node node = new Node().start()) {
            String topic = node.clients().topic();
            assertThatThrownBy(() -> node.clients().grant(User.ALICE.may(AclOperation.READ, topic)))
                    .rootCause()
                    .hasMessageContaining("corvid feature install acl");
            node.cli("access", "show").assertFailedWith("no command \"access show\"", "feature list");

            node.cli("feature", "install", "restricted").assertSucceeded();
            node.cli("access", "apply", AccessIT.policy("""
                    version: 1
                    rules:
                      oops: {effect: deny, principals: "*", operations: all, resources: ["topic:*", cluster]}
                    """)).assertSucceeded();
            assertThat(write(node, topic)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
            node.stop().start();
            assertThat(write(node, topic)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);

            node.cli("access", "apply", AccessIT.policy("""
                    version: 1
                    rules:
                      data:
                        effect: allow
                        principals: User:ANONYMOUS
                        operations: [read, write]
                        resources: ["topic:*", "transactional-id:*"]
                    """)).assertSucceeded();

            // It takes the node's own requests for an internal topic, producer ids and markers.
            try (Producer<String, String> producer =
                    node.clients().with("transactional.id", "t").producer()) {
                producer.initTransactions();
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(topic, "x"));
                producer.commitTransaction();
            }
            Poll.eventually()
                    .until(() -> node.clients()
                            .with("isolation.level", "read_committed")
                            .values(topic)
                            .equals(List.of("x")));
            assertThatThrownBy(() -> node.clients()
                            .admin(admin -> admin.describeMetadataQuorum().quorumInfo()))
                    .hasRootCauseInstanceOf(ClusterAuthorizationException.class);
        }
    }

    @Test
    void anAuthorizerWhoseJarHasGoneIsStillRequired() throws IOException {
        Archive archive = Archive.unpack();
        Path jar =
                Files.copy(AuthorizerSwapIT.gatekeeper("none"), archive.home().resolve("plugins/gatekeeper.jar"));
        try (Node node = new Node()
                .from(archive)
                .set("corvid.features", "broker,acl")
                .set("allow.everyone.if.no.acl.found", true)
                .start()) {
            String topic = node.clients().topic();
            Files.delete(jar);

            node.stop().launch();
            Poll.eventually()
                    .until(() ->
                            node.process().output().contains("until this authorizer is there: " + Gatekeeper.NAME));
            try (Wire wire = Wire.to(node, "PLAINTEXT").send(List.of(Wire.metadata()))) {
                node.cli("status").assertFailedWith(Gatekeeper.NAME, "missing");

                node.cli("bundle", "uninstall", "gatekeeper").assertSucceeded();

                assertThat(wire.<MetadataResponse>receive().brokers()).hasSize(1);
            }
            assertThat(write(node, topic)).isEqualTo(Errors.NONE);
            node.cli("feature", "uninstall", "broker").assertFailedWith("io.corvid.authorizer.acl", "rolled back");
        }
    }
}
