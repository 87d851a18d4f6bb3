package io.corvid.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.plugins.picky.Picky;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.StrictLoad;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.AlterConfigsRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** A plugin's record policy stands between producers and the log, however it or they behave. */
@ParameterizedClass
@MethodSource("io.corvid.itests.support.Network#bothServers")
class RecordPolicyIT {
    private static final Path PICKY = TestJars.bundle(Picky.class, Picky.BUNDLE, "1", Map.of());

    private static Node node;

    @Parameter
    private Network network;

    private final Path latch = Project.scratch("latch").resolve("latch");
    private Wire wire;

    @BeforeParameterizedClassInvocation
    static void start(Network network) {
        node = User.guardedNode("broker,acl,audit-log")
                .on(network)
                .set("allow.everyone.if.no.acl.found", true)
                .set("log.cleaner.dedupe.buffer.size", 4 << 20)
                .withEnvironment("KAFKA_HEAP_OPTS", "-Xmx160M -XX:+ExitOnOutOfMemoryError")
                .start();
        node.cli("bundle", "install", PICKY).assertSucceeded();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        node.close();
    }

    @BeforeEach
    void connect() {
        wire = Wire.to(node, "PLAINTEXT");
    }

    @AfterEach
    void disconnect() {
        wire.close();
    }

    private static String guarded(String topic, String... options) {
        node.cli("policy", "set", topic, "picky", List.of(options)).assertSucceeded();
        return topic;
    }

    private static String guardedTopic() {
        return guarded(node.clients().topic());
    }

    private static SimpleRecord[] records(String... values) {
        return Stream.of(values)
                .map(value -> new SimpleRecord(value.getBytes(UTF_8)))
                .toArray(SimpleRecord[]::new);
    }

    private static Errors errorOf(PartitionProduceResponse answer) {
        return Errors.forCode(answer.errorCode());
    }

    private Errors offer(String topic, String value) {
        return errorOf(wire.offer(topic, Wire.batch(value)));
    }

    private void sendEach(String topic, String... values) {
        wire.send(Stream.of(values)
                .map(value -> Wire.produce(topic, 1, Wire.batch(value)))
                .toList());
    }

    private Errors nextError() {
        return errorOf(wire.answers().get(0));
    }

    @Test
    void aRefusedBatchIsExplainedCountedAndAuditedAndOtherPartitionsGoOn() {
        String topic = guarded(node.clients().topic(2, 1, Map.of()), "--keys", "--option", "a=1");
        MemoryRecords mixed = MemoryRecords.withRecords(Compression.NONE, records("good", "bad", "good", "bad"));

        List<PartitionProduceResponse> answers = wire.send(List.of(Wire.produce(topic, -1, mixed, Wire.batch("fine"))))
                .answers();

        assertThat(answers).map(RecordPolicyIT::errorOf).containsExactly(Errors.INVALID_RECORD, Errors.NONE);
        assertThat(answers.get(0).recordErrors())
                .map(error -> tuple(error.batchIndex(), error.batchIndexErrorMessage()))
                .containsExactly(
                        tuple(1, "Record 1 breaks the policy picky: it is bad {a=1, keys=true}"),
                        tuple(3, "Record 3 breaks the policy picky: it is bad {a=1, keys=true}"));
        // With acks=0 a closed connection is all that Kafka can say.
        assertThat(wire.send(List.of(Wire.produce(topic, 0, Wire.batch("bad")))).awaitClose())
                .isZero();
        assertThat(node.clients().values(topic)).containsExactly("fine");
        assertThat(node.cli("policy", "list", "--json").json())
                .map(JsonNode::toString)
                .contains(("{'topic':'%s','policies':['picky'],'options':{'a':'1','keys':'true'},'refusedBatches':2}")
                        .formatted(topic)
                        .replace('\'', '"'));
        try (Jmx jmx = node.jmx()) {
            assertThat(jmx.sum("kafka.server:type=record-policy,topic=" + topic, "refused-batches-total"))
                    .isEqualTo(2);
        }
        node.awaitEvent("record.refused", topic, "User:ANONYMOUS", "INVALID_RECORD", "it is bad", "\"count\":");
        node.awaitEvent("policy.set", topic, "picky", "success");
    }

    @Test
    void everyCompressionIsSeenThroughAndAnIdempotentProducerGoesOn() throws Exception {
        String topic = guardedTopic();
        List<String> stored = new ArrayList<>();
        for (String codec : List.of("none", "gzip", "snappy", "lz4", "zstd")) {
            try (Producer<String, String> producer =
                    node.clients().with("compression.type", codec).producer()) {
                producer.send(new ProducerRecord<>(topic, codec)).get();
                assertThatThrownBy(producer.send(new ProducerRecord<>(topic, "bad " + "x".repeat(100_000)))::get)
                        .cause()
                        .isInstanceOf(InvalidRecordException.class)
                        .hasMessageContaining("it is bad");
                producer.send(new ProducerRecord<>(topic, "tombstone", null)).get();
                stored.addAll(Arrays.asList(codec, null));
            }
        }
        assertThat(node.clients().values(topic)).isEqualTo(stored);
    }

    @Test
    void aRefusalFailsItsTransactionAndTheNextOneCommits() {
        String topic = guardedTopic();
        try (Producer<String, String> producer =
                node.clients().with("transactional.id", topic).producer()) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, "aborted"));
            producer.flush();
            producer.send(new ProducerRecord<>(topic, "bad"));
            producer.flush();
            // The client ends the flush before it marks the transaction, and wraps the refusal only after that.
            assertThatThrownBy(producer::commitTransaction)
                    .hasStackTraceContaining(
                            InvalidRecordException.class.getName() + ": Record 0 breaks the policy picky: it is bad");
            producer.abortTransaction();

            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, "committed"));
            producer.commitTransaction();
        }
        Clients careful = node.clients().with("isolation.level", "read_committed");
        Poll.eventually().untilAsserted(() -> assertThat(careful.values(topic)).containsExactly("committed"));
        assertThat(node.clients().values(topic)).containsExactly("aborted", "committed");
    }

    @Test
    @Tag("slow")
    void aLaterAnswerHoldsUpItsOwnConnectionOnlyAndOutlastsAReplacement() throws IOException {
        String topic = guardedTopic();
        sendEach(topic, "first", "later " + latch, "bad", "last");
        assertThat(nextError()).isEqualTo(Errors.NONE);
        try (Wire other = Wire.to(node, "PLAINTEXT")) {
            assertThat(other.write(topic)).isEqualTo(Errors.NONE);
        }
        node.cli("bundle", "install", PICKY).assertSucceeded();
        Files.createFile(latch);

        assertThat(Stream.generate(this::nextError).limit(3))
                .containsExactly(Errors.NONE, Errors.INVALID_RECORD, Errors.NONE);
        assertThat(node.clients().values(topic)).containsExactly("first", "x", "later " + latch, "last");
    }

    @Test
    void anUndecidedBatchIsSentAgainAndNoneOfItsProducersOvertakesIt() throws IOException {
        String topic = guardedTopic();
        MemoryRecords first =
                MemoryRecords.withIdempotentRecords(Compression.NONE, 7, (short) 0, 0, records("undecided " + latch));
        MemoryRecords second = MemoryRecords.withIdempotentRecords(Compression.NONE, 7, (short) 0, 1, records("next"));

        PartitionProduceResponse answer = wire.offer(topic, first);
        assertThat(errorOf(answer).exception()).isInstanceOf(RetriableException.class);
        assertThat(answer.errorMessage()).contains("picky is undecided: the oracle is away");
        assertThat(errorOf(wire.offer(topic, second)).exception()).isInstanceOf(RetriableException.class);

        Files.createFile(latch);
        assertThat(errorOf(wire.offer(topic, first))).isEqualTo(Errors.NONE);
        assertThat(errorOf(wire.offer(topic, second))).isEqualTo(Errors.NONE);
        assertThat(node.clients().values(topic)).containsExactly("undecided " + latch, "next");
    }

    @Test
    void oneThatThrowsRefusesThatBatchAndIsNamed() {
        String topic = guardedTopic();

        PartitionProduceResponse answer = wire.offer(topic, Wire.batch("throw salary"));

        assertThat(errorOf(answer)).isEqualTo(Errors.INVALID_RECORD);
        assertThat(answer.errorMessage()).contains("IllegalStateException").doesNotContain("salary");
        assertThat(offer(topic, "good")).isEqualTo(Errors.NONE);
        assertThat(node.cli("status").assertSucceeded().out()).contains("because picky threw: 1");
    }

    @Test
    @Tag("slow")
    void oneThatHangsOrNeverGetsReadyLetsNothingThrough() throws IOException {
        String topic = guardedTopic();
        try (Wire waiting = Wire.to(node, "PLAINTEXT")) {
            waiting.send(List.of(Wire.produce(topic, 1, Wire.batch("later " + latch))));
            assertThat(offer(topic, "hang " + latch)).isEqualTo(Errors.NOT_ENOUGH_REPLICAS);
            assertThat(node.cli("status").out()).contains("picky hangs");
            node.clients().assertServed();
            assertThat(errorOf(waiting.answers().get(0))).isEqualTo(Errors.NOT_ENOUGH_REPLICAS);
        }
        Files.createFile(latch);

        assertThat(offer(topic, "good")).isEqualTo(Errors.NONE);
        assertThat(node.clients().values(topic)).containsExactly("good");
        assertThat(node.cli("status").out()).doesNotContain("picky hangs");
    }

    @Test
    void whoMayNotWriteIsToldOnlyThat() {
        String topic = guardedTopic();
        node.clients().grant(User.EVE.mayNot(AclOperation.WRITE, topic));
        Poll.eventually().until(() -> User.EVE.write(node, topic) == Errors.TOPIC_AUTHORIZATION_FAILED);

        try (Wire eve = User.EVE.wireTo(node)) {
            PartitionProduceResponse answer = eve.offer(topic, Wire.batch("bad"));
            assertThat(errorOf(answer)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
            assertThat(answer.recordErrors()).isEmpty();
        }
    }

    @Test
    @Tag("slow")
    void replacementsFailNoRequestAndLetNothingThrough() {
        String topic = guardedTopic();
        Wire offender = Wire.to(node, "PLAINTEXT");
        try (StrictLoad load = new StrictLoad()
                .writing(Wire.to(node, "PLAINTEXT"), topic, Errors.NONE)
                .repeat(
                        () -> assertThat(
                                        offender.offer(topic, Wire.batch("bad")).errorMessage())
                                .endsWith("it is bad"),
                        offender)) {
            for (int i = 0; i < 3; i++) {
                load.awaitProgress();
                node.cli("bundle", "install", PICKY).assertSucceeded();
            }
            load.awaitProgress();
        }
        assertThat(node.clients().values(topic)).containsOnly("x");
    }

    @Test
    @Tag("slow")
    void whileItIsMissingRequestsHoldNoThreadAndThenLoseTheirConnection() {
        String topic = guardedTopic();
        node.cli("bundle", "uninstall", "picky").assertSucceeded();
        // More of them than there are handler threads.
        List<Wire> parked = Stream.generate(
                        () -> Wire.to(node, "PLAINTEXT").send(List.of(Wire.produce(topic, 1, Wire.batch("lost")))))
                .limit(12)
                .toList();
        node.clients().assertServed();
        assertThat(node.cli("status").out()).contains("picky is missing");
        for (Wire each : parked) {
            try (each) {
                assertThat(each.awaitClose()).isZero();
            }
        }

        sendEach(topic, "waited");
        node.cli("bundle", "install", PICKY).assertSucceeded();
        assertThat(nextError()).isEqualTo(Errors.NONE);
        assertThat(node.clients().values(topic)).containsExactly("waited");
    }

    @Test
    void aBatchThatIsLargerThanTheHeapOnceDecompressedIsRefused() {
        String topic = guardedTopic();
        SimpleRecord[] many = new SimpleRecord[200];
        Arrays.fill(many, new SimpleRecord(new byte[1 << 20]));
        MemoryRecordsBuilder large = MemoryRecords.builder(
                ByteBuffer.allocate(1 << 20), Compression.zstd().build(), TimestampType.CREATE_TIME, 0);
        Stream.of(many).forEach(large::append);

        PartitionProduceResponse answer = wire.offer(topic, large.build());

        assertThat(errorOf(answer)).isEqualTo(Errors.INVALID_RECORD);
        assertThat(answer.errorMessage()).contains("a batch 64 MB");
        assertThat(offer(topic, "good")).isEqualTo(Errors.NONE);
    }

    @Test
    void kafkasOwnRequestsCannotChangeIt() {
        String topic = guardedTopic();
        Clients alice = User.ALICE.at(node);
        for (String value : Arrays.asList("1 other", null)) {
            assertThatThrownBy(() -> alice.configure(ConfigResource.Type.BROKER, "", "corvid.policy." + topic, value))
                    .hasRootCauseInstanceOf(ClusterAuthorizationException.class);
        }
        // The legacy request replaces all of the cluster's settings.
        AlterConfigsRequest.Config only = new AlterConfigsRequest.Config(
                List.of(new AlterConfigsRequest.ConfigEntry("min.insync.replicas", "1")));
        ConfigResource cluster = new ConfigResource(ConfigResource.Type.BROKER, "");
        try (Wire legacy = User.ALICE.wireTo(node)) {
            assertThat(legacy.call(new AlterConfigsRequest.Builder(Map.of(cluster, only), false).build())
                            .errorCounts())
                    .containsOnlyKeys(Errors.NONE);
        }
        guarded("later-than-that");

        assertThat(offer(topic, "bad")).isEqualTo(Errors.INVALID_RECORD);
    }

    @Test
    @Tag("slow")
    void theCommandRefusesMistakesAndUnsetOpensTheTopic() {
        String topic = guardedTopic();
        node.cli("policy", "set", topic, "pickle").assertFailedWith("no record policy \"pickle\"", "picky");
        node.cli("policy", "set", "__consumer_offsets", "picky").assertFailedWith("internal topic");
        assertThat(offer(topic, "bad")).isEqualTo(Errors.INVALID_RECORD);

        node.cli("policy", "unset", topic).assertSucceeded();

        assertThat(offer(topic, "bad")).isEqualTo(Errors.NONE);
        assertThat(node.cli("policy", "unset", topic).assertSucceeded().out()).contains("had no policy");
    }

    @Test
    @Tag("slow")
    void itHoldsFromTheFirstRequestAfterARestart() {
        String topic = guardedTopic();
        node.stop().launch();

        Poll.eventually().ignoreException(IllegalStateException.class).until(() -> {
            try (Wire early = Wire.to(node, "PLAINTEXT")) {
                Errors error = errorOf(early.offer(topic, Wire.batch("bad")));
                assertThat(error).isNotEqualTo(Errors.NONE);
                return error == Errors.INVALID_RECORD;
            }
        });
        node.awaitReady().clients().send(topic, List.of("good"));
        assertThat(node.clients().values(topic)).containsExactly("good");
    }
}
