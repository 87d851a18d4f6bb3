package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Kcat;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.RoundTrip;
import io.corvid.itests.support.SharedNodes;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Produced;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real clients do the same work on both socket servers. */
@ParameterizedClass
@MethodSource("io.corvid.itests.support.Network#bothServers")
class ClientsIT {
    private static final List<String> CODECS = List.of("none", "gzip", "snappy", "lz4", "zstd");
    private static final List<String> LISTENERS = List.of("PLAINTEXT", "TLS12", "TLS13");
    private static final List<String> VALUES = Clients.numbered(200, 200);

    private final Node node;
    private final Clients clients;

    ClientsIT(Network network) {
        node = SharedNodes.standard(network);
        clients = node.tlsClients();
    }

    private Clients clientsOf(String listener) {
        return listener.equals("PLAINTEXT")
                ? node.clients()
                : Clients.tls(node.properties().address(listener), Certificates.CLIENT);
    }

    private Set<String> storedCodecs(String topic) {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            FetchResponse reply = wire.call(Wire.fetch(topic, 0, 1 << 20, 0));
            Set<String> codecs = new HashSet<>();
            FetchResponse.recordsOrFail(
                            reply.data().responses().get(0).partitions().get(0))
                    .batches()
                    .forEach(batch -> codecs.add(batch.compressionType().name));
            return codecs;
        }
    }

    @ParameterizedTest
    @FieldSource("LISTENERS")
    void javaClientUsesEveryCodec(String listener) {
        for (String codec : CODECS) {
            String topic = node.clients().topic();
            clientsOf(listener).with("compression.type", codec).send(topic, VALUES);

            assertThat(clientsOf(listener).values(topic)).isEqualTo(VALUES);
            assertThat(storedCodecs(topic)).containsExactly(codec);
        }
    }

    @Test
    @Tag("slow")
    void olderJavaClientUsesEveryCodecOnEveryListener() {
        List<List<?>> trips = new ArrayList<>();
        for (String listener : LISTENERS) {
            CODECS.forEach(codec -> trips.add(
                    List.of(clientsOf(listener).file(), codec, node.clients().topic())));
        }
        String classPath = TestJars.location(RoundTrip.class) + ":" + StockKafka.release("3.9") + "/*";

        Result result = Program.run(
                Project.JAVA, "-XX:TieredStopAtLevel=1", "-cp", classPath, RoundTrip.class.getName(), trips);

        assertThat(result.assertSucceeded().out().lines()).hasSameSizeAs(trips).containsOnly("3.9.2 true");
        trips.forEach(trip -> assertThat(storedCodecs((String) trip.get(2))).containsExactly((String) trip.get(1)));
    }

    /** An older librdkafka compresses only if ApiVersions lists Produce from version 0. */
    @ParameterizedTest
    @FieldSource("LISTENERS")
    void librdkafkaUsesEveryCodec(String listener) {
        Kcat kcat = Kcat.of(node, listener);
        for (String codec : CODECS) {
            String topic = node.clients().topic();
            kcat.send(topic, codec, VALUES);

            assertThat(kcat.values(topic)).isEqualTo(VALUES);
            assertThat(storedCodecs(topic)).containsExactly(codec);
        }
    }

    @ParameterizedTest
    @FieldSource("LISTENERS")
    void recordsOfMegabytesComeBackWhole(String listener) {
        String topic = node.clients().topic();
        byte[] noise = new byte[3 << 20];
        new Random(1).nextBytes(noise);
        List<String> values = List.of("small", Base64.getEncoder().encodeToString(noise), "last");

        clientsOf(listener).with("max.request.size", 5 << 20).send(topic, values);

        assertThat(clientsOf(listener).values(topic).equals(values)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void groupMembersShareATopicAndResumeFromTheirCommits(String protocol) {
        String topic = clients.topic(2, 1, Map.of());
        Clients group = clients.with("group.id", topic).with("group.protocol", protocol);
        clients.send(topic, VALUES);
        List<String> read = new ArrayList<>();
        try (Consumer<String, String> first = group.consumer();
                Consumer<String, String> second = group.consumer()) {
            List<Consumer<String, String>> members = List.of(first, second);
            members.forEach(member -> member.subscribe(List.of(topic)));
            Poll.eventually().until(() -> {
                members.forEach(
                        member -> member.poll(Duration.ofMillis(50)).forEach(record -> read.add(record.value())));
                return read.containsAll(VALUES)
                        && members.stream()
                                .allMatch(member -> member.assignment().size() == 1);
            });
            members.forEach(Consumer::commitSync);
        }

        clients.send(topic, List.of("later"));
        read.clear();
        try (Consumer<String, String> successor = group.consumer()) {
            successor.subscribe(List.of(topic));
            Poll.eventually().until(() -> {
                successor.poll(Duration.ofMillis(50)).forEach(record -> read.add(record.value()));
                return read.contains("later");
            });
        }
        assertThat(read).containsExactly("later");
    }

    @Test
    void onlyCommittedTransactionsAreRead() {
        String topic = clients.topic();
        clients.sendInTransactions(topic, List.of("kept", "aborted", "kept too"));

        Poll.eventually()
                .untilAsserted(() -> assertThat(clients.with("isolation.level", "read_committed")
                                .values(topic))
                        .containsExactly("kept", "kept too"));
        assertThat(clients.values(topic)).containsExactly("kept", "aborted", "kept too");
    }

    @Test
    void compactionKeepsTheLastValueOfAKey() {
        String topic = clients.topic(
                1, 1, Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
        try (Producer<String, String> producer = clients.producer()) {
            Stream.of("old", "newer", "newest")
                    .forEach(value -> producer.send(new ProducerRecord<>(topic, "key", value)));
            producer.flush();

            // Each filler closes the segment before it, which only then can be cleaned.
            Poll.eventually().untilAsserted(() -> {
                producer.send(new ProducerRecord<>(topic, "filler", "filler")).get();
                assertThat(clients.values(topic))
                        .filteredOn(value -> !value.equals("filler"))
                        .containsExactly("newest");
            });
        }
    }

    @Test
    void aChangedTopicSettingAppliesAtOnce() {
        String topic = clients.topic();
        clients.send(topic, List.of("x".repeat(2000)));

        clients.configure(ConfigResource.Type.TOPIC, topic, "max.message.bytes", "1000");

        Poll.eventually()
                .untilAsserted(() -> assertThatThrownBy(() -> clients.send(topic, List.of("x".repeat(2000))))
                        .hasRootCauseInstanceOf(RecordTooLargeException.class));
    }

    @Test
    @Tag("slow")
    void streamsCountsWordsExactlyOnce() {
        String lines = clients.topic();
        String counts = clients.topic();
        clients.send(lines, List.of("to be or", "not to be"));
        StreamsBuilder topology = new StreamsBuilder();
        topology.stream(lines, Consumed.with(Serdes.String(), Serdes.String()))
                .flatMapValues(line -> List.of(line.split(" ")))
                .groupBy((key, word) -> word, Grouped.with(Serdes.String(), Serdes.String()))
                .count()
                .toStream()
                .mapValues(count -> Long.toString(count))
                .to(counts, Produced.with(Serdes.String(), Serdes.String()));
        Clients application = clients.with("application.id", lines)
                .with("processing.guarantee", "exactly_once_v2")
                .with("state.dir", Project.scratch("streams").toString());

        try (KafkaStreams streams = new KafkaStreams(topology.build(), new StreamsConfig(application.settings()))) {
            streams.start();
            Poll.eventually().untilAsserted(() -> {
                Map<String, String> latest = new HashMap<>();
                clients.with("isolation.level", "read_committed")
                        .records(counts)
                        .forEach(record -> latest.put(record.key(), record.value()));
                assertThat(latest).isEqualTo(Map.of("to", "2", "be", "2", "or", "1", "not", "1"));
            });
        }
    }
}
