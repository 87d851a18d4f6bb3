package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.S3Proxy;
import io.corvid.itests.support.S3Proxy.Fault;
import io.corvid.itests.support.S3Proxy.Request;
import io.corvid.itests.support.TieredTopic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Tiered storage while S3 is slow, fails or is down, and when the node is killed. */
class TieredFaultsIT {
    /** How often a request is tried. */
    private static final int ATTEMPTS = 4;

    private static S3 s3;
    private static S3Proxy proxy;
    private static Node node;
    private static Clients clients;

    /** The requests that store and remove a segment. */
    enum Step {
        PUT(1, "PUT .*\\.segment"),
        BEGIN(10, "POST .*\\.segment\\?uploads"),
        PART(10, "PUT .*\\.segment\\?partNumber=2.*"),
        COMPLETE(10, "POST .*\\.segment\\?uploadId=.*");

        private final int megabytes;
        private final String pattern;

        Step(int megabytes, String pattern) {
            this.megabytes = megabytes;
            this.pattern = pattern;
        }

        boolean isTakenBy(Request request) {
            return (request.method() + " " + request.target()).matches(pattern);
        }

        /** A topic whose next copy takes this step. */
        TieredTopic topic() {
            return TieredTopic.ofOneSegment(clients, s3).send(megabytes);
        }
    }

    @BeforeAll
    static void start() {
        s3 = new S3();
        proxy = s3.proxy();
        node = TieredTopic.tiering(new Node(), s3)
                .set("corvid.s3.timeout.ms", 3000)
                // A killed node may register again once its session has ended.
                .set("broker.session.timeout.ms", 3000)
                .set("broker.heartbeat.interval.ms", 300)
                .start();
        clients = node.clients();
    }

    @AfterAll
    static void stop() {
        node.close();
        s3.close();
    }

    @AfterEach
    void heal() {
        proxy.heal();
        proxy.setDelay(Duration.ZERO);
        proxy.clearRequests();
    }

    private static void awaitFaults(int count, Runnable cause) {
        int goal = proxy.injected() + count;
        cause.run();
        Poll.eventually().until(() -> proxy.injected() >= goal);
    }

    private static void assertStoredOnceWithNothingLeftOver(TieredTopic topic) {
        topic.awaitOnlyRemote();
        Poll.eventually().untilAsserted(() -> {
            assertThat(topic.uploads()).isEmpty();
            assertThat(topic.keys()).hasSize(1);
        });
        topic.assertWhole();
    }

    private static List<Request> requests(Predicate<Request> matches) {
        return proxy.requests().stream().filter(matches).toList();
    }

    @Test
    void aPartThatIsNeverAnsweredIsSentAgainWholeWhileTheBacklogShows() {
        TieredTopic topic = Step.PART.topic();
        proxy.inject(Fault.HANG, Integer.MAX_VALUE, Step.PART::isTakenBy);

        awaitFaults(2, topic::dropLocalCopy);

        node.awaitStatus("upload backlog " + topic.localSize(node) + " in 1 segments");
        List<Request> tries = requests(request -> topic.isTargetOf(request) && Step.PART.isTakenBy(request));
        assertThat(tries.get(1).target()).isEqualTo(tries.get(0).target());
        assertThat(tries.get(1).length()).isEqualTo(tries.get(0).length()).isGreaterThan(1 << 20);
        assertThat(tries.get(1).headers())
                .containsEntry("content-md5", tries.get(0).headers().get("content-md5"));
        proxy.heal();
        assertStoredOnceWithNothingLeftOver(topic);
    }

    @Test
    void aDownloadOutlivesTheFetchThatBeganItAndIsNotRepeated() {
        TieredTopic topic = TieredTopic.ofOneSegment(clients, s3).send(6).moveToS3();
        proxy.setDelay(Duration.ofMillis(1100));

        topic.assertWhole();

        List<Request> downloads = requests(topic::isDownloadedBy);
        assertThat(downloads)
                .extracting(request -> request.headers().get("range"))
                .doesNotHaveDuplicates();
        topic.assertWhole();
        assertThat(requests(topic::isDownloadedBy)).isEqualTo(downloads);
        assertThat(topic.count(node, "RemoteFetchErrorsPerSec")).isZero();
        try (Jmx jmx = node.jmx()) {
            assertThat(jmx.sum("kafka.server:type=DelayedRemoteFetchMetrics,name=ExpiresPerSec", "Count"))
                    .isGreaterThan(1);
        }
    }

    @Test
    @Tag("slow")
    void readsOfManyPartitionsWaitForASlowBucketAndAreNotRefused() {
        int partitions = 50;
        String topic = clients.topic(partitions, 1, Map.of("remote.storage.enable", "true", "local.retention.ms", "1"));
        Map<TopicPartition, OffsetSpec> firstLocal = new HashMap<>();
        try (Producer<String, String> producer = clients.producer()) {
            for (int partition = 0; partition < partitions; partition++) {
                producer.send(new ProducerRecord<>(topic, partition, null, "x"));
                firstLocal.put(new TopicPartition(topic, partition), OffsetSpec.earliestLocal());
            }
        }
        Poll.eventually()
                .until(() -> clients
                        .admin(admin -> admin.listOffsets(firstLocal).all())
                        .values()
                        .stream()
                        .allMatch(first -> first.offset() == 1));
        proxy.setDelay(Duration.ofSeconds(2));

        assertThat(clients.values(topic)).hasSize(partitions);

        assertThat(node.log("server.log").lines()).noneMatch(line -> line.contains("RejectedExecutionException"));
        clients.admin(admin -> admin.deleteTopics(List.of(topic)).all());
    }

    @ParameterizedTest
    @EnumSource(names = {"ERROR", "CUT_BODY"})
    void aDownloadThatFailedIsTriedAgainByTheNextRead(Fault fault) {
        TieredTopic topic = TieredTopic.ofOneSegment(clients, s3).send(3).moveToS3();
        int before = proxy.injected();
        // The first is for the indexes, and the second for the log's first chunks.
        Predicate<Request> ofLog =
                request -> request.headers().getOrDefault("range", "").startsWith("bytes=41-");
        proxy.inject(fault, ATTEMPTS, ofLog.negate().and(topic::isDownloadedBy));
        proxy.inject(Fault.ERROR, ATTEMPTS, ofLog.and(topic::isDownloadedBy));

        topic.assertWhole();

        assertThat(proxy.injected()).isEqualTo(before + 2 * ATTEMPTS);
        assertThat(topic.count(node, "RemoteFetchErrorsPerSec")).isPositive();
    }

    @Test
    void aDamagedObjectIsNamedAndNeverServedAndFloodsNoLog() {
        TieredTopic topic = TieredTopic.ofOneSegment(clients, s3).send(1).moveToS3();
        String key = topic.keys().get(0);
        byte[] whole = s3.get(key);
        byte[] damaged = whole.clone();
        damaged[1000] ^= 1;
        s3.put(key, damaged);

        try (Consumer<String, String> consumer = clients.consumer()) {
            consumer.assign(List.of(new TopicPartition(topic.name(), 0)));
            long begin = System.nanoTime();
            Poll.eventually().until(() -> {
                assertThat(consumer.poll(Duration.ofMillis(100))).isEmpty();
                return topic.count(node, "RemoteFetchErrorsPerSec") >= 5;
            });
            assertThat(Duration.ofNanos(System.nanoTime() - begin)).isGreaterThan(Duration.ofMillis(500));
        }

        node.awaitStatus(key + " is damaged: the checksum of its chunk 0 is wrong");
        s3.put(key, whole);
        topic.assertWhole();
    }

    @Test
    void overAThousandObjectsOfADeletedTopicAreAllRemoved() {
        TieredTopic topic = Step.PUT.topic().moveToS3();
        String key = topic.keys().get(0);
        IntStream.range(0, 1100).parallel().forEach(number -> s3.put(key + number, new byte[0]));
        assertThat(topic.keys()).hasSize(1101);

        topic.delete();

        // The proxy refuses a batch that is larger, or lacks its MD5.
        topic.awaitNoObjects();
        assertThat(requests(request -> request.method().equals("DELETE") && topic.isTargetOf(request)))
                .isEmpty();
    }

    @Test
    void aTopicThatIsMadeAnewKeepsItsObjectsWhenItsNamesakesGo() {
        TieredTopic first = Step.PUT.topic().moveToS3();
        List<String> old = first.keys();
        proxy.inject(Fault.ERROR, Integer.MAX_VALUE, Request::isBulkDelete);
        awaitFaults(1, first::delete);
        TieredTopic second = first.again().send(1).moveToS3();

        proxy.heal();

        Poll.eventually().untilAsserted(() -> assertThat(second.keys()).doesNotContainAnyElementsOf(old));
        second.assertWhole();
    }

    @Test
    void whileS3IsDownProducersAndTailReadersGoOnAndNothingLocalIsDeleted() {
        TieredTopic topic = new TieredTopic(clients, s3).send(2).moveToS3();
        long safe = topic.offset(OffsetSpec.latest());
        proxy.setDown(true);

        topic.send(4);
        Poll.eventually().until(() -> topic.count(node, "RemoteCopyErrorsPerSec") >= 2);

        Poll.eventually()
                .untilAsserted(() -> assertThat(node.cli("status").out())
                        .containsPattern("degraded: .* upload backlog [23]\\.\\d MB in [34] segments")
                        .contains(proxy.address() + " does not answer"));
        assertThat(topic.metric(node, "RemoteCopyLagBytes", "Value")).isPositive();
        assertThat(node.http("/health/ready").statusCode()).isEqualTo(200);
        assertThat(topic.offset(OffsetSpec.earliestLocal())).isEqualTo(safe);
        try (Consumer<String, String> consumer = clients.consumer()) {
            TopicPartition partition = new TopicPartition(topic.name(), 0);
            consumer.assign(List.of(partition));
            consumer.seek(partition, safe);
            AtomicInteger read = new AtomicInteger();
            Poll.eventually()
                    .until(() ->
                            read.addAndGet(consumer.poll(Duration.ofMillis(100)).count())
                                    == 4 * TieredTopic.RECORDS_IN_MB);
        }
        proxy.heal();
        topic.awaitOnlyRemote().assertWhole();
        node.awaitStatus("upload backlog 0 B");
    }

    @Test
    void aCopyThatFailsHalfWayLeavesNothingBehind() {
        aFaultAtAnyStepOfACopyLosesAndLeavesNothing(Step.PART, Fault.ERROR);
    }

    static Stream<Arguments> stepsAndFaults() {
        return Stream.of(Step.values())
                .flatMap(step ->
                        Stream.of(Fault.ERROR, Fault.LOSE_ANSWER, Fault.HANG).map(fault -> Arguments.of(step, fault)));
    }

    /** A quick fault outlasts the retries, and so fails the copy. */
    private static int timesOf(Fault fault) {
        return fault == Fault.HANG ? 1 : ATTEMPTS + 1;
    }

    @ParameterizedTest
    @MethodSource("stepsAndFaults")
    @Tag("slow")
    void aFaultAtAnyStepOfACopyLosesAndLeavesNothing(Step step, Fault fault) {
        TieredTopic topic = step.topic();
        proxy.inject(fault, timesOf(fault), step::isTakenBy);

        awaitFaults(timesOf(fault), topic::dropLocalCopy);

        assertStoredOnceWithNothingLeftOver(topic);
    }

    @ParameterizedTest
    @EnumSource(names = {"ERROR", "LOSE_ANSWER", "HANG"})
    @Tag("slow")
    void aDeletionThatFailsIsRepeated(Fault fault) {
        TieredTopic topic = Step.PUT.topic().moveToS3();
        proxy.inject(fault, timesOf(fault), Request::isBulkDelete);

        awaitFaults(timesOf(fault), () -> topic.set(Map.of("retention.ms", "1")));

        topic.awaitNoObjects();
    }

    private static void killAndRestart() {
        node.process().kill();
        proxy.heal();
        node.start();
    }

    /** The server has done the step, and the node has not heard of it. */
    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void aKillAtAnyStepOfACopyLosesAndLeavesNothing(Step step) {
        TieredTopic topic = step.topic();
        proxy.inject(Fault.LOSE_ANSWER, 1, step::isTakenBy);
        proxy.inject(Fault.HANG, Integer.MAX_VALUE, step::isTakenBy);
        awaitFaults(2, topic::dropLocalCopy);
        assertThat(step == Step.BEGIN || step == Step.PART ? topic.uploads() : topic.keys())
                .hasSize(1);

        killAndRestart();

        assertStoredOnceWithNothingLeftOver(topic);
    }

    @Test
    @Tag("slow")
    void deletionsThatAKillCutShortAreDoneAfterTheRestart() {
        TieredTopic expired = Step.PUT.topic().moveToS3();
        TieredTopic deleted = Step.PUT.topic().moveToS3();
        TieredTopic kept = Step.PUT.topic().moveToS3();
        proxy.inject(Fault.HANG, Integer.MAX_VALUE, Request::isBulkDelete);
        awaitFaults(1, () -> expired.set(Map.of("retention.ms", "1")));
        deleted.delete();

        killAndRestart();

        expired.awaitNoObjects();
        deleted.awaitNoObjects();
        kept.assertWhole();
    }

    @Test
    @Tag("slow")
    void aBrokerStartsAndServesWhileS3IsDown() {
        TieredTopic topic = Step.PUT.topic().moveToS3();
        node.stop();
        proxy.setDown(true);

        node.launch();

        node.awaitStatus("io.corvid.broker     ready", proxy.address() + " does not answer");
        clients.assertServed();
        proxy.heal();
        Poll.eventually().until(() -> node.http("/health/ready").statusCode() == 200);
        topic.assertWhole();
    }
}
