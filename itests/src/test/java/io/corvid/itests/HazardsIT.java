package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.Threads;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.Wire;
import java.io.File;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.ProduceResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Netty listener under clients that stall, flood and vanish. Netty's leak detector watches every buffer. */
class HazardsIT {
    private static final int BUDGET = 32 << 20;
    private static final String MEMORY_USED = "kafka.network:type=SocketServer,name=MemoryPoolUsed";

    private static Node node;
    private static Clients clients;

    private final List<Wire> wires = new ArrayList<>();

    @BeforeAll
    static void start() {
        node = new Node(new ServerProperties().mutualTls())
                .set("queued.max.request.bytes", BUDGET)
                .set("socket.request.max.bytes", BUDGET)
                .set("log.segment.delete.delay.ms", 100)
                .set("log.initial.task.delay.ms", 0)
                .withEnvironment("KAFKA_HEAP_OPTS", "-Xmx256M -Xms256M -XX:+AlwaysPreTouch")
                .withEnvironment(
                        "KAFKA_OPTS",
                        "-Dio.netty.leakDetection.level=paranoid -Dio.netty.leakDetection.targetRecords=0")
                .start();
        clients = node.clients().with("max.request.size", 4 << 20);
        clients.configure(ConfigResource.Type.BROKER_LOGGER, "1", "io.corvid.broker.requests", "DEBUG");
    }

    /** A stop with a Fetch parked in the engine and a frame half read ends in order. */
    @AfterAll
    static void stop() {
        try (Jmx jmx = node.jmx()) {
            jmx.instances("java.lang.Object"); // A collection, after which the leak detector reports.
        }
        try (Node closing = node;
                Wire parked = Wire.to(node, "SSL");
                Wire half = Wire.to(node, "PLAINTEXT")) {
            parked.send(List.of(Wire.fetch(clients.topic(), 0, 1000, 600_000)));
            half.write(claim(1 << 20, 100_000));
            clients.assertServed();

            closing.stop();
        }
        assertThat(node.log("server.log")).doesNotContain("LEAK", "] ERROR", "IllegalReferenceCount");
    }

    @AfterEach
    void releasesAllMemory() {
        wires.forEach(Wire::close);
        try (Jmx jmx = node.jmx()) {
            Poll.eventually().until(() -> jmx.sum(MEMORY_USED, "Value") == 0);
        }
    }

    private Wire connect(String listener) {
        Wire wire = Wire.to(node, listener);
        wires.add(wire);
        return wire;
    }

    private static byte[] claim(int claimed, int sent) {
        return ByteBuffer.allocate(Integer.BYTES + sent).putInt(claimed).array();
    }

    @Test
    void aHugeLengthFollowedBySilenceCostsAlmostNothing() {
        clients.assertServed();
        long before = node.process().memory();

        IntStream.range(0, 300).forEach(i -> connect("PLAINTEXT").write(claim(BUDGET, 10)));
        clients.assertServed();

        assertThat(node.process().memory() - before).isLessThan(50 << 20);
    }

    @Test
    @Tag("slow")
    void stalledLargeFramesGiveWayToAnHonestOne() {
        String topic = clients.topic();
        // Eight fill the budget, and the ninth takes the overdraft.
        IntStream.range(0, 9).forEach(i -> connect("PLAINTEXT").write(claim(4_200_000, 4_100_000)));
        try (Jmx jmx = node.jmx()) {
            Poll.eventually().until(() -> jmx.sum(MEMORY_USED, "Value") > BUDGET - (1 << 20));

            clients.with("retries", 0)
                    .with("enable.idempotence", false)
                    .send(topic, List.of("small", "x".repeat(1 << 20)));

            assertThat(jmx.sum(MEMORY_USED, "Value")).isLessThan(BUDGET + 4_200_000);
        }
        assertThat(clients.values(topic)).hasSize(2);
        Poll.eventually().until(() -> node.log("server.log").contains("it stalled in a large request"));
    }

    @Test
    void honestFramesThatExceedTheBudgetTogetherAllArrive() {
        String topic = clients.topic();
        List<CompletableFuture<ProduceResponse>> replies = IntStream.range(0, 20)
                .mapToObj(i -> connect("PLAINTEXT"))
                .map(wire -> {
                    byte[] frame = wire.frame(Wire.produce(topic, 1, Wire.batch("x".repeat(4_000_000))));
                    return (Supplier<ProduceResponse>) () -> wire.write(frame).receive();
                })
                .toList()
                .stream()
                .map(call -> CompletableFuture.supplyAsync(call, Threads.ONE_EACH))
                .toList();

        replies.forEach(reply -> assertThat(reply.join().errorCounts()).containsOnlyKeys(Errors.NONE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAINTEXT", "SSL"})
    @Tag("slow")
    void readersThatStallHoldLittleAndLoseOnlyTheirConnectionWithTheLog(String listener) {
        String topic = clients.topic();
        clients.send(topic, Clients.numbered(30, 1 << 20));
        long before = node.process().memory();

        IntStream.range(0, 50).forEach(i -> {
            Wire reader = connect(listener).send(List.of(Wire.fetch(topic, 0, 50 << 20, 0)));
            Unchecked.run(() -> reader.socket().getInputStream().read());
        });
        assertThat(node.process().memory() - before).isLessThan(100 << 20);

        // A reader that leaves must not close the log's file.
        wires.remove(0).close();
        assertThat(clients.values(topic)).hasSize(30);

        clients.admin(admin -> admin.deleteTopics(List.of(topic)).all());
        File storage = node.data().resolve("kafka").toFile();
        Poll.eventually().until(() -> storage.list((parent, name) -> name.startsWith(topic + "-")).length == 0);
        assertThat(wires.get(0).awaitClose()).isLessThan(30 << 20);
        clients.assertServed();
    }

    @Test
    void aClientThatSendsAndNeverReadsIsNoLongerRead() {
        String topic = clients.topic();
        clients.send(topic, Clients.numbered(10, 100_000));
        Wire flooder = connect("PLAINTEXT");
        byte[] request = flooder.frame(Wire.fetch(topic, 0, 1 << 20, 0));
        AtomicLong sent = new AtomicLong();
        CompletableFuture.runAsync(
                () -> {
                    while (sent.addAndGet(request.length) < 200 << 20) {
                        flooder.write(request);
                    }
                },
                Threads.ONE_EACH);

        AtomicLong seen = new AtomicLong();
        Poll.eventually()
                .pollDelay(Duration.ofMillis(500))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> seen.getAndSet(sent.get()) == sent.get());

        assertThat(sent.get()).isLessThan(50 << 20);
        clients.assertServed();
    }

    @Test
    void onlyLightRequestsRunOnTheEventLoop() {
        String topic = clients.topic();
        Wire wire = connect("SSL");
        MemoryRecords compressed =
                MemoryRecords.withRecords(Compression.gzip().build(), new SimpleRecord(new byte[10]));
        int logged = node.log("kafka-request.log").length();

        wire.call(Wire.produce(topic, 1, Wire.batch("small")));
        wire.call(Wire.produce(topic, 1, Wire.batch("x".repeat(100_000))));
        wire.call(Wire.produce(topic, 1, compressed));
        wire.call(Wire.fetch(topic, 0, 1 << 20, 0)); // Nothing is known of the reader yet,
        wire.call(Wire.fetch(topic, 2, 1 << 20, 0)); // then it is behind,
        wire.call(Wire.fetch(topic, 2, 1 << 20, 0)); // and then at the tail.

        assertThat(node.log("kafka-request.log").substring(logged).lines().filter(line -> line.contains(" on SSL")))
                .map(line -> line.contains("corvid-network") ? "loop" : "pool")
                .containsExactly("loop", "pool", "pool", "pool", "pool", "loop");
    }

    /** Their frames are read after the handler has returned, while other clients reuse the pool's memory. */
    @Test
    @Tag("slow")
    void transactionsKeepTheirBytesUntilTheyAreAppended() {
        List<String> topics = Stream.generate(clients::topic).limit(4).toList();
        List<String> values = Clients.numbered(40, 3000);

        topics.stream()
                .map(topic -> CompletableFuture.runAsync(() -> transactEach(topic, values), Threads.ONE_EACH))
                .toList()
                .forEach(CompletableFuture::join);

        topics.forEach(topic -> assertThat(clients.values(topic).equals(values)).isTrue());
        try (Jmx jmx = node.jmx()) {
            assertThat(jmx.names("kafka.network:type=RequestMetrics,name=ErrorsPerSec,error=CORRUPT_MESSAGE,*"))
                    .isEmpty();
        }
    }

    private static void transactEach(String topic, List<String> values) {
        try (Producer<String, String> producer =
                clients.with("transactional.id", topic).producer()) {
            producer.initTransactions();
            for (String value : values) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(topic, value));
                producer.commitTransaction();
            }
        }
    }
}
