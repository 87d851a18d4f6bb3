package io.corvid.itests;

import static io.corvid.itests.support.Certificates.CLIENT;
import static io.corvid.itests.support.Certificates.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.corvid.itests.application.Lines;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Encryption;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.TestJars;
import io.corvid.serde.encrypted.DecryptionException;
import io.corvid.serde.encrypted.EncryptedDeserializer;
import io.corvid.serde.encrypted.EncryptedSerde;
import io.corvid.serde.encrypted.EncryptedSerializer;
import io.corvid.serde.encrypted.ReadableOffsets;
import io.corvid.serde.schema.SchemaSerde;
import io.corvid.serde.schema.SchemaSerializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Encrypted records through a node, which has no feature but {@code broker} until the last test. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EncryptionIT {
    private static final String QUICK = "-XX:TieredStopAtLevel=1";
    private static final String SECRET = "c2hhcmVkIGJ5IGJvdGggcHJvZ3JhbXM=";
    private static final Map<String, String> ENVIRONMENT = Map.of("ORDERS_SECRET", SECRET);

    private static Node node;
    private static Registry registry;

    private final Path directory = Project.scratch("encryption");
    private final String topic = node.clients().topic();

    @BeforeAll
    static void start() {
        node = new Node().set("corvid.features", "broker").set("log.cleaner.backoff.ms", 100);
        registry = Registry.on(node);
        node.start();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static Clients withPlainKeys() {
        return node.clients()
                .with("key.serializer", StringSerializer.class.getName())
                .with("key.deserializer", StringDeserializer.class.getName())
                .with("fetch.max.wait.ms", 100);
    }

    /** Their values are encrypted text. */
    private static Clients clients(String kind) {
        return withPlainKeys()
                .with(Encryption.settings(kind))
                .with("value.serializer", EncryptedSerializer.class.getName())
                .with("value.deserializer", EncryptedDeserializer.class.getName())
                .with("corvid.encryption.delegate", Serdes.StringSerde.class.getName());
    }

    private static void send(Clients clients, String topic, String key, Object... values) throws Exception {
        try (Producer<String, Object> producer = new KafkaProducer<>(clients.settings())) {
            for (Object value : values) {
                producer.send(new ProducerRecord<>(topic, key, value)).get();
            }
        }
    }

    private static List<ConsumerRecord<String, Object>> records(Clients clients, String topic) {
        List<TopicPartition> partition = List.of(new TopicPartition(topic, 0));
        try (Consumer<String, Object> consumer = new KafkaConsumer<>(clients.settings())) {
            consumer.assign(partition);
            consumer.seekToBeginning(partition);
            long end = consumer.endOffsets(partition).get(partition.get(0));
            List<ConsumerRecord<String, Object>> records = new ArrayList<>();
            Poll.eventually().pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
                return consumer.position(partition.get(0)) >= end;
            });
            return records;
        }
    }

    private static List<Object> values(Clients clients, String topic) {
        return records(clients, topic).stream().map(ConsumerRecord::value).toList();
    }

    /** On the class path are one release's client, the logging API that it needs, and our jar. */
    private String application(String java, Path kafka, Path settings, String text) {
        String classPath = String.join(
                ":",
                TestJars.plain(Lines.class, directory.resolve("lines.jar")).toString(),
                Encryption.jarIn(kafka, "kafka-clients").toString(),
                Encryption.jarIn(kafka, "slf4j-api").toString(),
                Encryption.jar().toString());
        return Program.start(ENVIRONMENT, java, QUICK, "-cp", classPath, Lines.class.getName(), settings, topic, text)
                .finish()
                .assertSucceeded()
                .out();
    }

    @Test
    void stockClientsExchangeRecordsByTheManualsSettingsAndTheBrokerTakesNoPlaintext() throws IOException {
        List<String> manual = Archive.shared().blocks("encryption", "properties");
        Path writing = Files.writeString(withPlainKeys().file(), manual.get(0), StandardOpenOption.APPEND);
        Path reading = Files.writeString(directory.resolve("reader.properties"), manual.get(1));
        String servers = node.properties().address("PLAINTEXT");
        node.cli("policy", "set", topic, "encrypted").assertSucceeded();

        assertThat(application(Project.JAVA, StockKafka.release("3.9"), writing, "IBAN-DE02"))
                .isEqualTo("IBAN-DE02\n");
        Program console = Program.start(
                ENVIRONMENT,
                List.of(Project.JAVA, QUICK, "-cp", StockKafka.CURRENT + "/*:" + Encryption.jar()),
                "org.apache.kafka.tools.consumer.ConsoleConsumer",
                List.of("--bootstrap-server", servers, "--topic", topic, "--formatter-config", reading),
                List.of("--partition", 0, "--offset", 0, "--max-messages", 1));
        assertThatThrownBy(() -> node.clients().send(topic, List.of("IBAN-FR14")))
                .hasRootCauseInstanceOf(InvalidRecordException.class)
                .hasMessageContaining("breaks the policy encrypted: its value is not encrypted");
        assertThat(Program.run(
                                List.of("sh", "-c", "kcat -b $0 -C -t " + topic + " -c 1 -f %s | \"$@\"", servers),
                                Encryption.python(),
                                Files.writeString(directory.resolve("secret"), SECRET))
                        .out())
                .isEqualTo("IBAN-DE02");
        assertThat(console.finish().assertSucceeded().out()).endsWith("IBAN-DE02\n");
        node.assertHasNoTraceOf("IBAN-", SECRET);
    }

    @Test
    void aDestroyedKeyIsAnErrorWithItsPositionAndTheNextReadableOffsetIsFound() throws Exception {
        Clients reader = clients("p256");
        send(clients("rsa"), topic, null, "lost", "lost", "lost");
        send(reader, topic, null, "kept", null);
        send(clients("rsa"), topic, null, "lost");
        TopicPartition partition = new TopicPartition(topic, 0);
        Duration limit = Duration.ofMinutes(1);

        try (Consumer<String, String> consumer = new KafkaConsumer<>(reader.settings())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 1);
            var failure = catchThrowableOfType(RecordDeserializationException.class, () -> consumer.poll(limit));
            assertThat(failure.offset()).isEqualTo(1);
            assertThat(((DecryptionException) failure.getCause()).keyIds()).containsExactly(documentedIdOf("rsa"));

            consumer.seek(partition, ReadableOffsets.next(reader.settings(), partition, failure.offset(), limit));
            assertThat(consumer.poll(limit)).extracting(ConsumerRecord::value).containsExactly("kept", null);
        }
        assertThat(ReadableOffsets.next(reader.settings(), partition, 5, limit)).isEqualTo(6);
    }

    private static String documentedIdOf(String kind) {
        String command = "openssl x509 -in \"$0\" -pubkey -noout | openssl pkey -pubin -outform der | sha256sum";
        return Program.run("sh", "-c", command, Encryption.pem(kind)).out().substring(0, 16);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theSchemasIdIsCheckedInAPrefixAndInAHeader() throws Exception {
        node.cli("feature", "install", "registry").assertSucceeded();
        node.cli("policy", "set", topic, "encrypted,schema-id").assertSucceeded();
        Clients hiding = clients("p256")
                .with("corvid.encryption.delegate", SchemaSerde.class)
                .with("schema.registry.url", registry.url());
        Clients showing = hiding.with("corvid.encryption.show.schema.id", true);
        Clients ofAnotherSubject = showing.with("auto.register.schemas", false)
                .with("use.schema.id", registry.register("another-value", "\"long\""));

        send(showing, topic, null, "IBAN-prefix");
        send(hiding.with("value.schema.id.serializer", "HeaderSchemaIdSerializer"), topic, null, "IBAN-header");
        assertThatThrownBy(() -> send(hiding, topic, null, "IBAN-hidden"))
                .hasMessageContaining("schema-id: its value does not begin with a schema's id");
        assertThatThrownBy(() -> send(ofAnotherSubject, topic, null, 1L))
                .hasMessageContaining("not registered under the subject " + topic + "-value");
        assertThatThrownBy(() -> send(hiding.with("value.serializer", SchemaSerializer.class), topic, null, "IBAN-0"))
                .hasMessageContaining("encrypted: its value is not encrypted");

        assertThat(values(hiding, topic)).containsExactly("IBAN-prefix", "IBAN-header");
        node.assertHasNoTraceOf("IBAN-");
    }

    @Test
    @Tag("slow")
    void thePolicyThatReadsPayloadsIsNotCombinedWithIt() {
        node.cli("policy", "set", topic, "encrypted,schema").assertFailedWith("Use schema-id,encrypted");
    }

    @Test
    @Tag("slow")
    void theCurrentClientOnJava25UsesCertificatesInPkcs12() {
        Path settings = clients("p256")
                .with("corvid.encryption.truststore.location", CLIENT.certificateFile())
                .with("corvid.encryption.keystore.location", CLIENT.keystore())
                .with("corvid.encryption.keystore.type", "PKCS12")
                .with("corvid.encryption.keystore.password", PASSWORD)
                .file();

        assertThat(application(System.getenv("JAVA_25_HOME") + "/bin/java", StockKafka.CURRENT, settings, "IBAN-25"))
                .isEqualTo("IBAN-25\n");
    }

    @Test
    @Tag("slow")
    void aTombstoneRemovesAValueFromBeforeARotationThoughKeysAreEncrypted() throws Exception {
        String compacted = node.clients()
                .topic(1, 1, Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
        node.cli("policy", "set", compacted, "encrypted", "--keys").assertSucceeded();
        Map<String, Object> ofKeys = Map.of(
                "key.serializer", EncryptedSerializer.class,
                "key.deserializer", EncryptedDeserializer.class,
                "corvid.encryption.key.secret", Encryption.SECRET);
        Clients rotated = clients("p256").with(ofKeys);
        send(clients("rsa").with(ofKeys), compacted, "IBAN-key", "old");
        send(rotated, compacted, "IBAN-key", (Object) null);

        // Each filler closes the segment before it, which only then can be cleaned.
        Poll.eventually().untilAsserted(() -> {
            send(rotated, compacted, "filler", "filler");
            assertThat(node.clients().records(compacted).get(0))
                    .returns(1L, ConsumerRecord::offset)
                    .returns(null, ConsumerRecord::value);
        });
        assertThat(records(rotated, compacted).get(0).key()).isEqualTo("IBAN-key");
        assertThatThrownBy(() -> send(clients("p256"), compacted, "IBAN-key", "new"))
                .hasMessageContaining("its key is not encrypted");
        node.assertHasNoTraceOf("IBAN-");
    }

    @ParameterizedTest
    @Tag("slow")
    @ValueSource(strings = {"none", "gzip", "snappy", "lz4", "zstd"})
    void aLargeRecordComesBackUnderEachCodec(String codec) throws Exception {
        String large = node.clients().topic(1, 1, Map.of("max.message.bytes", "4000000"));
        node.cli("policy", "set", large, "encrypted").assertSucceeded();
        byte[] random = new byte[1_500_000];
        new Random(1).nextBytes(random);
        byte[] value = Arrays.copyOf(random, 3_000_000);
        Clients clients = clients("secret")
                .with("corvid.encryption.delegate", Serdes.ByteArraySerde.class)
                .with("compression.type", codec)
                .with("max.request.size", 4_000_000);

        send(clients, large, null, value);
        send(clients.with("corvid.encryption.compression", "zlib"), large, null, value);

        List<ConsumerRecord<String, Object>> records = records(clients, large);
        assertThat(records).hasSize(2).allMatch(record -> Arrays.equals((byte[]) record.value(), value));
        assertThat(records.get(0).serializedValueSize()).isGreaterThan(value.length);
        assertThat(records.get(1).serializedValueSize()).isLessThan(1_600_000);
    }

    @Test
    @Tag("slow")
    void streamsKeepsItsStateEncrypted() throws Exception {
        Clients clients = clients("secret");
        String output = node.clients().topic();
        StreamsBuilder topology = new StreamsBuilder();
        topology.<String, String>stream(topic)
                .groupByKey()
                .reduce(String::concat, Materialized.as(Stores.inMemoryKeyValueStore("joined")))
                .toStream()
                .to(output);
        Properties settings = new Properties();
        settings.putAll(node.clients().settings());
        settings.putAll(Encryption.settings("secret"));
        settings.putAll(Map.of(
                "application.id",
                topic,
                "state.dir",
                directory.toString(),
                "commit.interval.ms",
                100,
                "default.key.serde",
                Serdes.StringSerde.class,
                "default.value.serde",
                EncryptedSerde.class,
                "corvid.encryption.delegate",
                Serdes.StringSerde.class));
        send(clients, topic, "key", "IBAN-1", "IBAN-2");

        try (KafkaStreams streams = new KafkaStreams(topology.build(), settings)) {
            streams.start();
            Poll.eventually().until(() -> values(clients, output).contains("IBAN-1IBAN-2"));
        }
        assertThat(values(clients, topic + "-joined-changelog")).contains("IBAN-1IBAN-2");
        node.assertHasNoTraceOf("IBAN-");
    }
}
