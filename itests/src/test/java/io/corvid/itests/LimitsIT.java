package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.ProduceResponse;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Quotas and limits, static and dynamic, hold alike on both socket servers. */
@ParameterizedClass
@MethodSource("io.corvid.itests.support.Network#bothServers")
class LimitsIT {
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(4);
    private static final int LARGEST_REQUEST = 300_000;

    private static Node node;
    private static Clients admin;

    @Parameter
    private Network network;

    @BeforeParameterizedClassInvocation
    static void start(Network network) {
        ServerProperties properties = new ServerProperties().mutualTls().listener("CLIENTS", "PLAINTEXT");
        node = new Node(properties)
                .on(network)
                // Kafka refuses to remove a listener that is advertised by default.
                .set("advertised.listeners", properties.get("listeners"))
                .set("connections.max.idle.ms", IDLE_LIMIT.toMillis())
                .set("socket.request.max.bytes", LARGEST_REQUEST)
                .set("quota.window.num", 2)
                .set("max.connections.per.ip.overrides", "127.0.0.2:2")
                .start();
        admin = node.clients();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        node.close();
    }

    private static Wire from(String address) throws IOException {
        return new Wire(new Socket("127.0.0.1", node.properties().port("CLIENTS"), InetAddress.getByName(address), 0));
    }

    private static void setQuota(String entityType, String name, String key, double value) {
        ClientQuotaAlteration change = new ClientQuotaAlteration(
                new ClientQuotaEntity(Map.of(entityType, name)), List.of(new ClientQuotaAlteration.Op(key, value)));
        admin.admin(client -> client.alterClientQuotas(List.of(change)).all());
    }

    private static void assertWaits(Wire wire) throws IOException {
        wire.socket().setSoTimeout(500);
        assertThatThrownBy(wire::receive).hasCauseInstanceOf(SocketTimeoutException.class);
        wire.socket().setSoTimeout(60_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {10_000, 100_000})
    void aThrottledClientIsToldAndIsNotReadMeanwhile(int recordBytes) {
        String topic = admin.topic();
        setQuota("client-id", topic, "producer_byte_rate", 100_000);
        try (Wire wire = Wire.to(node, "CLIENTS").as(topic)) {
            AtomicLong sentAt = new AtomicLong();
            int throttleMillis = Poll.eventually()
                    .pollInterval(Duration.ofMillis(1))
                    .until(
                            () -> {
                                sentAt.set(System.nanoTime());
                                return wire.<ProduceResponse>call(
                                                Wire.produce(topic, 1, Wire.batch("x".repeat(recordBytes))))
                                        .throttleTimeMs();
                            },
                            millis -> millis > 20);

            assertThat(wire.isServed()).isTrue();
            assertThat(Duration.ofNanos(System.nanoTime() - sentAt.get()).toMillis())
                    .isGreaterThanOrEqualTo(throttleMillis - 1);
        }
    }

    @Test
    void timeOnTheEventLoopCountsAgainstTheRequestQuota() {
        String topic = admin.topic();
        setQuota("client-id", topic, "request_percentage", 0.1);
        try (Wire wire = Wire.to(node, "CLIENTS").as(topic)) {
            Poll.eventually()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> wire.<ProduceResponse>call(Wire.produce(topic, 1, Wire.batch("x")))
                                    .throttleTimeMs()
                            > 0);
        }
    }

    @Test
    void anAddressGetsNoMoreThanItsConnections() throws IOException {
        try (Wire first = from("127.0.0.2");
                Wire second = from("127.0.0.2");
                Wire third = from("127.0.0.2")) {
            assertThat(List.of(first.isServed(), second.isServed(), third.isServed()))
                    .containsExactly(true, true, false);
        }
        Poll.eventually().until(() -> {
            try (Wire first = from("127.0.0.2");
                    Wire second = from("127.0.0.2")) {
                return first.isServed() && second.isServed();
            }
        });
    }

    @Test
    void anAddressThatConnectsTooOftenIsTurnedAway() {
        setQuota("ip", "127.0.0.3", "connection_creation_rate", 1);
        Poll.eventually().until(() -> {
            try (Wire wire = from("127.0.0.3")) {
                return !wire.isServed();
            }
        });
        Clients.plaintext(node.properties().address("CLIENTS")).assertServed();
    }

    @Test
    void aFullListenerLetsTheNextClientInWhenOneLeaves() throws IOException {
        String key = "listener.name.clients.max.connections";
        admin.configureBroker(key, "1");
        Poll.eventually().until(() -> node.log("server.log").contains("updated configs: Set(max.connections)"));
        try (Wire first = from("127.0.0.1");
                Wire second = from("127.0.0.1")) {
            assertThat(first.isServed()).isTrue();
            assertWaits(second.send(List.of(Wire.metadata())));

            first.close();

            assertThat(second.<MetadataResponse>receive().brokers()).hasSize(1);
        } finally {
            admin.configureBroker(key, null);
        }
    }

    @Test
    @Tag("slow")
    void idleConnectionsAreClosedAndBusyOnesAreNot() throws IOException {
        long start = System.nanoTime();
        try (Wire busy = from("127.0.0.1");
                Wire silent = from("127.0.0.1");
                Wire halfFrame = from("127.0.0.1").write(new byte[] {0, 0, 1, 0, 42});
                Wire noHandshake = Wire.to(node.properties().port("SSL"))) {
            CompletableFuture<Void> closed = CompletableFuture.runAsync(
                    () -> Stream.of(silent, halfFrame, noHandshake).forEach(Wire::awaitClose));
            Poll.eventually().until(() -> {
                assertThat(busy.isServed()).isTrue();
                return closed.isDone();
            });

            assertThat(closed).isCompleted();
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(IDLE_LIMIT);
            assertThat(busy.isServed()).isTrue();
        }
    }

    @Test
    void aRequestMayBeAsLargeAsTheLimitAndNoLarger() throws IOException {
        String topic = admin.topic();
        try (Wire measuring = from("127.0.0.1");
                Wire wire = from("127.0.0.1")) {
            int probe = 200_000;
            int overhead = measuring.frame(Wire.produce(topic, 1, Wire.batch("x".repeat(probe)))).length - probe - 4;
            ProduceResponse reply =
                    wire.call(Wire.produce(topic, 1, Wire.batch("x".repeat(LARGEST_REQUEST - overhead))));
            assertThat(reply.errorCounts()).containsOnlyKeys(Errors.NONE);

            wire.write(ByteBuffer.allocate(4).putInt(LARGEST_REQUEST + 1).array());

            assertThat(wire.awaitClose()).isZero();
        }
        assertThat(node.log("server.log")).contains(Integer.toString(LARGEST_REQUEST + 1));
    }

    @Test
    void listenersComeAndGoAtRunTime() {
        int port = Ports.free();
        String listeners = node.properties().get("listeners");
        admin.configureBroker(
                "listener.security.protocol.map",
                node.properties().get("listener.security.protocol.map") + ",EXTRA:PLAINTEXT");
        admin.configureBroker("listeners", listeners + ",EXTRA://127.0.0.1:" + port);
        String server = network == Network.NETTY ? " (netty" : " (kafka";
        Poll.eventually().until(() -> node.cli("status").out().contains(port + server) && Ports.isOpen(port));

        try (Wire wire = Wire.to(port)) {
            assertThat(wire.isServed()).isTrue();
            admin.configureBroker("listeners", listeners);

            assertThat(wire.awaitClose()).isZero();
        }
        Poll.eventually().until(() -> !Ports.isOpen(port));
        admin.assertServed();
    }

    @Test
    void theNumberOfNetworkThreadsChangesAtRunTime() {
        String key = "listener.name.ssl.num.network.threads";
        try (Jmx jmx = node.jmx()) {
            for (int threads : List.of(5, 3)) {
                admin.configureBroker(key, Integer.toString(threads));
                Poll.eventually()
                        .untilAsserted(() -> assertThat(jmx.threads())
                                .filteredOn(thread -> thread.getThreadName().matches(".*network(-thread-1)?-.*SSL.*"))
                                .hasSize(threads));
                node.tlsClients().assertServed();
            }
        }
        assertThatThrownBy(() -> admin.configureBroker(key, "7")).hasRootCauseInstanceOf(InvalidRequestException.class);
    }
}
