package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.SharedNodes;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ApiVersionsRequest;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.ProduceResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client that bends the protocol gets, on every socket server. */
@ParameterizedClass
@MethodSource("io.corvid.itests.support.Network#every")
class ProtocolIT {
    private final Node node;
    private final Clients clients;

    ProtocolIT(Network network) {
        node = SharedNodes.standard(network);
        clients = node.clients();
    }

    private static List<ProduceRequest> produceEach(String topic, int acks, List<String> values) {
        return values.stream()
                .map(value -> Wire.produce(topic, acks, Wire.batch(value)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAINTEXT", "SSL"})
    void requestsSentAtOnceRunAndAreAnsweredInOrder(String listener) {
        String topic = clients.topic();
        Random random = new Random(7);
        List<String> values = new ArrayList<>();
        List<AbstractRequest> requests = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            if (random.nextInt(10) == 0) {
                requests.add(Wire.metadata());
            }
            values.add(i + "x".repeat(random.nextInt(20) == 0 ? 100_000 : 10));
            requests.add(Wire.produce(topic, random.nextBoolean() ? 1 : -1, Wire.batch(values.get(i))));
        }

        try (Wire wire = Wire.to(node, listener)) {
            wire.send(requests);
            requests.forEach(request ->
                    assertThat(wire.<AbstractResponse>receive().apiKey()).isEqualTo(request.apiKey()));
        }

        assertThat(clients.values(topic).equals(values)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAINTEXT", "SSL"})
    void unacknowledgedRecordsGetNoReplyAndOutliveTheirConnection(String listener) {
        String topic = clients.topic();
        List<String> values = Clients.numbered(200, 10);
        try (Wire wire = Wire.to(node, listener)) {
            wire.send(produceEach(topic, 0, values.subList(0, 100)));
            assertThat(wire.<MetadataResponse>call(Wire.metadata()).brokers()).hasSize(1);
        }

        try (Wire wire = Wire.to(node, listener)) {
            assertThat(wire.isServed()).isTrue(); // Takes the session tickets of TLS, so that closing sends no reset.
            wire.send(produceEach(topic, 0, values.subList(100, 200)));
        }

        Poll.eventually().untilAsserted(() -> assertThat(clients.values(topic)).isEqualTo(values));
    }

    @Test
    void anUnacknowledgedRecordThatFailsClosesItsConnectionBeforeTheNextRuns() {
        String topic = clients.topic();
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            wire.send(List.of(
                    Wire.produce("no-such-topic", 0, Wire.batch("lost")), Wire.produce(topic, 0, Wire.batch("late"))));

            assertThat(wire.awaitClose()).isZero();
        }
        assertThat(clients.values(topic)).isEmpty();
    }

    @Test
    void aClientThatEndsItsOutputStillGetsItsReply() throws IOException {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            wire.send(List.of(Wire.metadata())).socket().shutdownOutput();

            assertThat(wire.<MetadataResponse>receive().brokers()).hasSize(1);
            assertThat(wire.awaitClose()).isZero();
        }
    }

    @Test
    void aRequestMayArriveOneByteAtATime() throws IOException {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            wire.socket().setTcpNoDelay(true);
            for (byte single : wire.frame(Wire.metadata())) {
                wire.write(new byte[] {single});
            }
            assertThat(wire.<MetadataResponse>receive().brokers()).hasSize(1);
        }
    }

    @Test
    void badBatchesGetKafkasErrorsAndTheConnectionStays() {
        String topic = clients.topic(1, 1, Map.of("max.message.bytes", "1000"));
        MemoryRecords damaged = Wire.batch("payload");
        damaged.buffer().put(damaged.sizeInBytes() - 2, (byte) '!');

        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            assertThat(wire.<ProduceResponse>call(Wire.produce(topic, 1, damaged))
                            .errorCounts())
                    .containsOnlyKeys(Errors.CORRUPT_MESSAGE);
            assertThat(wire.<ProduceResponse>call(Wire.produce(topic, 1, Wire.batch("x".repeat(2000))))
                            .errorCounts())
                    .containsOnlyKeys(Errors.MESSAGE_TOO_LARGE);
            assertThat(wire.isServed()).isTrue();
        }
        assertThat(clients.values(topic)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "474554202f20485454502f312e310d0a", // GET / HTTP/1.1
                "ffffffff", // A negative length.
                "0000000100", // Too short for a header.
                "0000000a7fff000000000001ffff", // An unknown request.
                "0000000e0003000900000001ffff007f7f7f", // A body that does not parse.
                "000000140000000200000001ffff00010000100000000000" // Produce version 2.
            })
    void garbageCostsItsConnectionOnly(String hex) {
        try (Wire bystander = Wire.to(node, "PLAINTEXT");
                Wire sender = Wire.to(node, "PLAINTEXT")) {
            assertThat(sender.write(HexFormat.of().parseHex(hex)).awaitClose()).isZero();
            assertThat(bystander.isServed()).isTrue();
        }
    }

    @Test
    void produceIsListedFromVersionZero() {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            ApiVersionsResponse versions = wire.call(new ApiVersionsRequest.Builder().build());
            assertThat(versions.apiVersion(ApiKeys.PRODUCE.id).minVersion()).isZero();
        }
    }

    @Test
    void clientsAtTheWrongKindOfPortAreTurnedAway() {
        long before = node.process().memory();
        try (Wire bystander = Wire.to(node, "PLAINTEXT")) {
            for (int i = 0; i < 5; i++) {
                try (Wire tls = new Wire(
                                Certificates.CLIENT.connect(node.properties().port("PLAINTEXT")));
                        Wire plain = Wire.to(node.properties().port("SSL"))) {
                    assertThat(tls.isServed()).isFalse();
                    plain.send(List.of(Wire.metadata())).awaitClose();
                }
                assertThat(bystander.isServed()).isTrue();
            }
        }
        // The first bytes of TLS read as a length of 369 MB.
        assertThat(node.process().memory() - before).isLessThan(200 << 20);
    }
}
