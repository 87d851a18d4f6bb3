package io.corvid.itests;

import io.corvid.itests.support.Node;
import io.corvid.itests.support.ServerProperties;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

/** A controller and a broker in processes of their own, with a static quorum and mutual TLS between them. */
class SeparateRolesIT {

    @Test
    void aBrokerThatIsGivenItsClusterFormatsItselfAndWaitsForItsController() {
        String clusterId = Uuid.randomUuid().toString();
        ServerProperties ofController = new ServerProperties()
                .mutualTls()
                .listener("CONTROLLER", "SSL")
                .withoutListener("PLAINTEXT")
                .withoutListener("SSL")
                .set("process.roles", "controller")
                .set("corvid.cluster.id", clusterId)
                .staticQuorumOfOne();
        ServerProperties ofBroker = new ServerProperties()
                .mutualTls()
                .listener("CONTROLLER", "SSL")
                .withoutListener("CONTROLLER")
                .set("process.roles", "broker")
                .set("node.id", 2)
                .set("controller.quorum.voters", ofController.get("controller.quorum.voters"));

        try (Node controller = new Node(ofController);
                Node broker = new Node(ofBroker)) {
            broker.startAndFail().assertFailedWith("corvid.cluster.id is not set");
            broker.set("corvid.cluster.id", clusterId).launch();
            controller.start("--bootstrap");
            broker.awaitReady().tlsClients().assertServed();

            controller.cli("bundle", "restart", "broker").assertSucceeded();
            broker.cli("bundle", "restart", "broker").assertSucceeded();
            broker.tlsClients().assertServed();
        }
    }
}
