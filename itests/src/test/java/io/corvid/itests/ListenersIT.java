package io.corvid.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.SharedNodes;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.requests.MetadataResponse;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Where a node listens, and what it says while it cannot serve. */
class ListenersIT {

    private static String advertisedHost(Wire wire) {
        try (wire) {
            return wire.<MetadataResponse>call(Wire.metadata())
                    .brokers()
                    .iterator()
                    .next()
                    .host();
        }
    }

    /** It is open to the machine's network for a moment, which is what this case is about. */
    @Test
    @Tag("slow")
    void aNodeOnEveryInterfaceNeedsBootstrapAndMayAdvertiseItsClientListenerOnly() {
        ServerProperties properties = new ServerProperties();
        properties
                .set("listeners", properties.get("listeners").replace("127.0.0.1", "0.0.0.0"))
                .set("advertised.listeners", "PLAINTEXT://localhost:" + properties.port("PLAINTEXT"))
                .set("controller.quorum.bootstrap.servers", "localhost:" + properties.port("CONTROLLER"));
        try (Node node = new Node(properties)) {
            node.startAndFail().assertFailedWith("--bootstrap");

            node.start("--bootstrap").clients().assertServed();
            assertThat(advertisedHost(Wire.to(node, "PLAINTEXT"))).isEqualTo("localhost");
        }
    }

    @Test
    void eachListenerAdvertisesItsOwnAddressAndNoOtherPortIsOpen() throws IOException {
        ServerProperties properties =
                new ServerProperties().listener("SIX", "PLAINTEXT").listener("ANY", "PLAINTEXT");
        int six = properties.port("SIX");
        properties.set(
                "listeners",
                properties
                        .get("listeners")
                        .replace(properties.address("SIX"), "[::1]:" + six)
                        .replace(properties.address("ANY"), "127.0.0.1:0"));
        try (Node node = new Node(properties).untuned().start()) {
            assertThat(advertisedHost(Wire.to(node, "PLAINTEXT"))).isEqualTo("127.0.0.1");
            assertThat(advertisedHost(new Wire(new Socket("::1", six)))).isEqualTo("::1");
            Clients.plaintext("[::1]:" + six).assertServed();

            String chosen = Pattern.compile("ANY://127.0.0.1:(\\d+)")
                    .matcher(node.cli("status").out())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            Clients.plaintext("127.0.0.1:" + chosen).assertServed();
            assertThat(node.process().listeningPorts())
                    .containsExactlyInAnyOrder(
                            properties.address("PLAINTEXT"),
                            properties.address("CONTROLLER"),
                            "0:0:0:0:0:0:0:1:" + six,
                            "127.0.0.1:" + chosen,
                            "127.0.0.1:" + node.httpPort());
        }
    }

    @Test
    @Tag("slow")
    void aNodeWithoutItsQuorumIsLiveButNotReadyAndCanBeStopped() {
        ServerProperties properties = new ServerProperties();
        properties
                .set(
                        "controller.quorum.voters",
                        "1@" + properties.address("CONTROLLER") + ",2@127.0.0.1:" + Ports.free())
                .set("corvid.cluster.id", Uuid.randomUuid());
        try (Node node = new Node(properties).launch("--bootstrap")) {
            Poll.eventually().until(() -> node.cli("status").err().contains("Waiting for the controller quorum"));

            assertThat(node.http("/health/live").statusCode()).isEqualTo(200);
            assertThat(node.http("/health/ready").statusCode()).isEqualTo(503);
            assertThat(Ports.isOpen(properties.port("PLAINTEXT"))).isFalse();
            node.stop();
            node.cli("status").assertFailedWith("No node is running");
        }
    }

    @Test
    @Tag("slow")
    void aFileThatAsksForNoHttpPortWorksWhereTheDefaultOneIsTaken() throws IOException {
        try (ServerSocket occupant = new ServerSocket();
                Node node = new Node()) {
            try {
                occupant.bind(new InetSocketAddress("127.0.0.1", 8080));
            } catch (BindException takenAlready) {
                // That serves as well.
            }
            node.properties().remove("corvid.http.listener");

            assertThat(node.start().cli("status").assertSucceeded().out())
                    .contains("Off. Cannot listen on http://127.0.0.1:8080");
            node.clients().assertServed();
        }
    }

    @Test
    void theHttpServerSurvivesBadRequestsAndKeepsPipelinedOnesInOrder() throws IOException {
        Node node = SharedNodes.standard(Network.NETTY);
        Map<String, List<String>> statuses = Map.of(
                "\u0016\u0003\u0001 nonsense\r\n\r\n",
                List.of("400"),
                "GET /%zz HTTP/1.1\r\n\r\n",
                List.of("400"),
                "GET /health/live HTTP/1.0\r\nX-Long: " + "x".repeat(7000) + "\r\n\r\n",
                List.of("200"),
                "GET /" + "x".repeat(17_000) + " HTTP/1.1\r\n\r\n",
                List.of("400"),
                "POST /health/live HTTP/1.1\r\nContent-Length: 9999999\r\nConnection: close\r\n\r\n",
                List.of("413"),
                "POST /health/live HTTP/1.1\r\nContent-Length: 9999999\r\nExpect: 100-continue\r\n\r\n",
                List.of("413"),
                "POST /health/live HTTP/1.1\r\nContent-Length: 3000000\r\n\r\n" + "x".repeat(3_000_000)
                        + "GET /health/live HTTP/1.0\r\n\r\n",
                List.of("413", "200"),
                "GET /health/ready HTTP/1.1\r\n\r\nDELETE /health/live HTTP/1.1\r\n\r\nGET /healthy HTTP/1.1\r\n\r\n"
                        + "HEAD /health/live HTTP/1.0\r\n\r\n",
                List.of("200", "405", "404", "200"));

        for (Map.Entry<String, List<String>> exchange : statuses.entrySet()) {
            try (Wire wire = Wire.to(node.httpPort()).write(exchange.getKey().getBytes(UTF_8))) {
                String replies = new String(wire.socket().getInputStream().readAllBytes(), UTF_8);
                assertThat(Pattern.compile("HTTP/1.1 (\\d+)")
                                .matcher(replies)
                                .results()
                                .map(status -> status.group(1)))
                        .isEqualTo(exchange.getValue());
            }
        }
    }
}
