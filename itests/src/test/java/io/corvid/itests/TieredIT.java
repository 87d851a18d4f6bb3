package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.S3Proxy;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.TieredTopic;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tiered storage on a lone node, while S3 works. */
class TieredIT {
    private static S3 s3;
    private static Node node;
    private static Clients clients;

    @BeforeAll
    static void start() {
        s3 = new S3();
        node = TieredTopic.tiering(new Node(), s3)
                .set("corvid.s3.cache.bytes", 16 << 20)
                .start();
        clients = node.clients();
    }

    @AfterAll
    static void stop() {
        node.close();
        s3.close();
    }

    /** So each test finds the status at zero. */
    @AfterEach
    void deletingTheTopicsEmptiesTheBucket() {
        s3.proxy().setDelay(Duration.ZERO);
        Set<String> topics =
                new HashSet<>(clients.admin(admin -> admin.listTopics().names()));
        topics.removeIf(topic -> topic.startsWith("__"));
        clients.admin(admin -> admin.deleteTopics(topics).all());
        Poll.eventually().untilAsserted(() -> assertThat(s3.keys("")).isEmpty());
    }

    @Test
    void recordsThatLeftTheDiskAreServedAndTheStatusCountsThem() {
        TieredTopic topic = TieredTopic.ofOneSegment(clients, s3).send(20);
        String size = topic.localSize(node);
        node.awaitStatus("partitions 1, local " + size + ", remote 0 B, upload backlog 0 B in 0 segments");

        topic.moveToS3().assertWhole();

        node.awaitStatus("partitions 1, local 0 B, remote " + size + ", upload backlog 0 B in 0 segments");
        assertThat(node.cli("status").assertSucceeded().out())
                .contains("s3://corvid/" + s3.prefix() + "tiered/")
                .containsPattern("cache hit rate [1-9]\\d%");
        assertThat(topic.keys())
                .singleElement()
                .asString()
                .matches("tiered/[^/]+/[\\w-]{22}/0/0{20}-[\\w-]{22}.segment");
        assertThat(s3.proxy().requests())
                .filteredOn(
                        request -> topic.isTargetOf(request) && request.target().contains("partNumber"))
                .hasSize(3);
    }

    @Test
    void offsetsAreFoundInBothTiers() {
        TieredTopic topic = new TieredTopic(clients, s3);
        long first = System.currentTimeMillis() - 60_000;
        try (Producer<String, String> producer = clients.producer()) {
            for (int i = 0; i < 3000; i++) {
                producer.send(new ProducerRecord<>(topic.name(), 0, first + i, null, "x".repeat(1000)));
            }
        }
        topic.moveToS3().set(Map.of("local.retention.ms", "-2"));
        clients.send(topic.name(), List.of("local"));

        assertThat(topic.offset(OffsetSpec.earliest())).isZero();
        assertThat(topic.offset(OffsetSpec.forTimestamp(first + 1777))).isEqualTo(1777);
        assertThat(topic.offset(OffsetSpec.latestTiered())).isEqualTo(2999);
        assertThat(topic.offset(OffsetSpec.earliestLocal())).isEqualTo(3000);
        assertThat(topic.offset(OffsetSpec.forTimestamp(first + 3000))).isEqualTo(3000);
    }

    @Test
    void anAbortedTransactionOverSeveralRemoteSegmentsStaysHidden() {
        TieredTopic topic = new TieredTopic(clients, s3);
        List<String> committed = new ArrayList<>();
        try (Producer<String, String> producer =
                clients.with("transactional.id", topic.name()).producer()) {
            producer.initTransactions();
            for (String fate : List.of("committed first", "aborted", "committed last")) {
                List<String> values = Clients.numbered(3500, 1000).stream()
                        .map(value -> fate + value)
                        .toList();
                producer.beginTransaction();
                values.forEach(value -> producer.send(new ProducerRecord<>(topic.name(), value)));
                producer.flush();
                if (fate.equals("aborted")) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                    committed.addAll(values);
                }
            }
        }
        Poll.eventually().until(() -> topic.offset(OffsetSpec.latest()) == 3 * 3501);
        topic.moveToS3();

        List<String> read = clients.with("isolation.level", "read_committed").values(topic.name());

        assertThat(read.size()).isEqualTo(committed.size());
        assertThat(read.equals(committed)).isTrue();
        assertThat(topic.count(node, "RemoteFetchErrorsPerSec")).isZero();
        // The header has the length of the transaction index here.
        assertThat(topic.keys())
                .hasSizeGreaterThan(9)
                .filteredOn(key -> ByteBuffer.wrap(s3.get(key)).getInt(29) > 0)
                .hasSize(1);
    }

    @Test
    void retentionRemovesTheOldestObjects() {
        TieredTopic topic = new TieredTopic(clients, s3).send(5).moveToS3();
        List<String> all = topic.keys();

        topic.set(Map.of("retention.bytes", Integer.toString(2 << 20)));

        Poll.eventually().untilAsserted(() -> assertThat(topic.keys()).isEqualTo(all.subList(2, all.size())));
        long start = topic.offset(OffsetSpec.earliest());
        assertThat(all.get(2)).contains("/%020d-".formatted(start));
        assertThat(clients.values(topic.name()).size()).isEqualTo(5 * TieredTopic.RECORDS_IN_MB - start);
        topic.set(Map.of("retention.ms", "1")).awaitNoObjects();
    }

    @Test
    void copyingCanBeStoppedAndTieringTurnedOffForOneTopic() {
        TieredTopic topic = new TieredTopic(clients, s3).send(2).moveToS3();
        List<String> copied = topic.keys();

        topic.set(Map.of("remote.log.copy.disable", "true", "local.retention.ms", "-2"))
                .send(3);
        // This one shows that Kafka has had the time.
        new TieredTopic(clients, s3).send(2).moveToS3();

        assertThat(topic.keys()).isEqualTo(copied);
        topic.assertWhole();
        node.awaitStatus("partitions 2", "upload backlog 0 B");

        topic.set(Map.of("remote.storage.enable", "false", "remote.log.delete.on.disable", "true"));

        topic.awaitNoObjects();
        Poll.eventually().until(() -> topic.offset(OffsetSpec.earliest()) == 2 * TieredTopic.RECORDS_IN_MB);
        assertThat(clients.values(topic.name()).size()).isEqualTo(3 * TieredTopic.RECORDS_IN_MB);
    }

    private static void awaitThrottle(String work) {
        try (Jmx jmx = node.jmx()) {
            // The attribute appears when it first has a value.
            Poll.eventually()
                    .ignoreExceptions()
                    .until(() ->
                            jmx.sum("kafka.server:type=RemoteLogManager", "remote-" + work + "-throttle-time-max") > 0);
        }
    }

    private static void setQuota(String work, long bytesPerSecond) {
        clients.configureBroker("remote.log.manager." + work + ".max.bytes.per.second", Long.toString(bytesPerSecond));
    }

    @Test
    @Tag("slow")
    void quotasHoldBackCopiesAndFetchesUntilTheyAreLifted() {
        setQuota("copy", 1);
        TieredTopic topic = new TieredTopic(clients, s3).send(5).dropLocalCopy();
        awaitThrottle("copy");
        assertThat(topic.keys()).hasSizeLessThan(2);
        setQuota("copy", Long.MAX_VALUE);
        topic.awaitOnlyRemote();

        setQuota("fetch", 1);
        CompletableFuture<Void> reading = CompletableFuture.runAsync(topic::assertWhole);
        awaitThrottle("fetch");
        assertThat(topic.count(node, "RemoteFetchBytesPerSec")).isLessThan(3 << 20);
        setQuota("fetch", Long.MAX_VALUE);
        reading.join();
    }

    @Test
    void theBundleIsReplacedWhileSegmentsAreCopiedAndRead() {
        TieredTopic cold = TieredTopic.ofOneSegment(clients, s3).send(24).moveToS3();
        TieredTopic growing = new TieredTopic(clients, s3).dropLocalCopy();
        TieredTopic large = TieredTopic.ofOneSegment(clients, s3).send(10);
        SteadyLoad load = new SteadyLoad(clients, growing.name());
        // A download and a part of an upload are under way when the first bundle leaves.
        int before = s3.proxy().injected();
        s3.proxy()
                .inject(
                        S3Proxy.Fault.HANG,
                        1,
                        request -> large.isTargetOf(request) && request.method().equals("PUT"));
        large.dropLocalCopy();
        Poll.eventually().until(() -> s3.proxy().injected() == before + 1);
        AtomicBoolean replaced = new AtomicBoolean();
        s3.proxy().setDelay(Duration.ofMillis(50));
        CompletableFuture<Void> reading = CompletableFuture.runAsync(() -> {
            do {
                cold.assertWhole();
            } while (!replaced.get());
        });

        for (String version : List.of("0.1.0.second", "0.1.0.third")) {
            load.awaitProgress();
            Path jar = TestJars.edited(Archive.shared().bundle("s3-tiered"), Map.of("Bundle-Version", version));
            assertThat(node.cli("bundle", "install", jar).assertSucceeded().out())
                    .contains(version);
        }
        replaced.set(true);

        reading.join();
        load.stop();
        growing.awaitOnlyRemote();
        load.assertNothingLostOrRepeated();
        large.awaitOnlyRemote().assertWhole();
        Poll.eventually().untilAsserted(() -> assertThat(large.uploads()).isEmpty());
        for (TieredTopic topic : List.of(cold, growing, large)) {
            assertThat(topic.count(node, "RemoteFetchErrorsPerSec")).isZero();
            assertThat(topic.count(node, "RemoteCopyErrorsPerSec")).isZero();
        }
        assertThat(node.log("server.log")).doesNotContain("Transition from STARTED to SHUTTING_DOWN");
    }
}
