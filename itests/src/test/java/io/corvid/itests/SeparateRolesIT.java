package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.ServerProperties;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A controller and a broker in processes of their own, with a static quorum and mutual TLS between them. */
@Tag("slow")
class SeparateRolesIT {

    @Test
    void aBrokerThatIsGivenItsClusterFormatsItselfAndWaitsForItsController() {
        String clusterId = Uuid.randomUuid().toString();
        ServerProperties ofController = ServerProperties.controllerOnTls()
                .set("corvid.cluster.id", clusterId)
                .set("corvid.features", "broker,acl,audit-topic")
                .set("allow.everyone.if.no.acl.found", true)
                .set("super.users", "User:CN=broker");
        ServerProperties ofBroker = ServerProperties.brokerOnTls(ofController);

        ofBroker.set("corvid.features", "broker,audit-topic").set("super.users", "User:CN=broker");
        Stream.of(ofController, ofBroker)
                .forEach(each -> each.set("corvid.peer.listener", "https://127.0.0.1:" + Ports.free()));
        ofController.set("corvid.client.bootstrap.servers", ofBroker.address("PLAINTEXT"));
        try (Node controller = new Node(ofController);
                Node broker = new Node(ofBroker)) {
            broker.startAndFail().assertFailedWith("corvid.cluster.id is not set");
            broker.set("corvid.cluster.id", clusterId).launch();
            controller.start("--bootstrap");
            broker.awaitReady().tlsClients().assertServed();

            controller.cli("bundle", "restart", "broker").assertSucceeded();
            broker.cli("bundle", "restart", "broker").assertSucceeded();
            broker.tlsClients().assertServed();

            // The controller authorizes and records what the broker forwards.
            Path gatekeeper = AuthorizerSwapIT.gatekeeper("none");
            controller.cli("bundle", "install", gatekeeper).assertSucceeded();
            assertThatThrownBy(() -> broker.tlsClients().create("forbidden.a"))
                    .hasRootCauseInstanceOf(TopicAuthorizationException.class);
            Poll.eventually()
                    .untilAsserted(() -> assertThat(broker.clients().values("__corvid_audit"))
                            .anyMatch(event -> event.contains("forbidden.a")
                                    && event.contains("User:CN=client")
                                    && event.contains("\"node\":1")));
            for (Node asking : List.of(controller, broker)) {
                assertThat(asking.cli("audit", "search", "--cluster", "--type", "node.start")
                                .assertSucceeded()
                                .out())
                        .contains("node 1", "node 2");
            }
            assertThat(broker.cli("bundle", "install", gatekeeper)
                            .assertSucceeded()
                            .out())
                    .contains("on the controllers too");
        }
    }
}
