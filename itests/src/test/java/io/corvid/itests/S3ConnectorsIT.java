package io.corvid.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.ArchiveReader;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Connect;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.Unchecked;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The archive and its restore as connectors, on a node's worker and on a stock one. */
@Tag("slow")
class S3ConnectorsIT {
    private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";

    private final S3 s3 = new S3();
    private final Node node = s3.configure(new Node());

    @AfterEach
    void stop() {
        node.close();
        s3.close();
    }

    private Map<String, Object> connector(String type, Map<String, ?> own) {
        Map<String, Object> settings = new HashMap<>(s3.settings());
        settings.putAll(Map.of("connector.class", "io.corvid.s3.archive.connect." + type, "archive.name", "a"));
        Stream.of("key", "value", "header").forEach(part -> settings.put(part + ".converter", BYTES));
        settings.put("cluster.bootstrap.servers", node.properties().address("PLAINTEXT"));
        settings.putAll(own);
        return settings;
    }

    private Map<String, Object> sink(String topic) {
        return connector(
                "ArchiveSinkConnector",
                Map.of(
                        "topics.regex",
                        topic,
                        "tasks.max",
                        2,
                        "archive.flush.interval.ms",
                        500,
                        "consumer.override.isolation.level",
                        "read_committed"));
    }

    private Map<String, Object> source() {
        return connector(
                "RestoreSourceConnector",
                Map.of("exactly.once.support", "required", "restore.prefix", "r.", "restore.follow.ms", 500));
    }

    private void write(String topic, long seed) {
        Random random = new Random(seed);
        Raw.send(
                node.clients(),
                Stream.generate(() -> Raw.arbitrary(random, topic, 2)).limit(500));
        node.clients().sendInTransactions(topic, List.of("kept", "aborted"));
    }

    private void awaitCopyOf(String topic) {
        Clients clients = node.clients();
        List<Raw> committed = Raw.committed(clients, topic);
        Poll.eventually()
                .until(() -> clients.topics().contains("r." + topic)
                        && Raw.committed(clients, "r." + topic).size() >= committed.size());
        assertThat(Raw.committed(clients, "r." + topic)).isEqualTo(committed);
    }

    /** The group stands before the last ten records of the first partition. */
    private void assertGroupIsPlaced(String topic) {
        Clients clients = node.clients();
        TopicPartition first = new TopicPartition(topic, 0);
        long end = clients.admin(admin ->
                        admin.listOffsets(Map.of(first, OffsetSpec.latest())).partitionResult(first))
                .offset();
        Raw.send(
                clients,
                IntStream.range(0, 10)
                        .mapToObj(
                                number -> new ProducerRecord<>(topic, 0, null, ("unread " + number).getBytes(UTF_8))));
        Group group = new Group(clients, "g");
        group.commit(topic, end);
        awaitCopyOf(topic);
        Poll.eventually().untilAsserted(() -> {
            OffsetAndMetadata placed = group.offsets().get(new TopicPartition("r." + topic, 0));
            assertThat(placed).isNotNull();
            assertThat(clients.with("isolation.level", "read_committed").records("r." + topic))
                    .filteredOn(record -> record.partition() == 0 && record.offset() >= placed.offset())
                    .hasSize(10)
                    .allMatch(record -> record.value().startsWith("unread"));
        });
    }

    /** Holds one task's first survey back until the other task has stored its own. Gives the id in that one. */
    private Future<String> raceForTheFirstSurvey() {
        CompletableFuture<String> id = new CompletableFuture<>();
        AtomicBoolean held = new AtomicBoolean();
        s3.proxy().deny(request -> {
            if (request.method().equals("PUT") && request.target().endsWith("/a/survey") && !held.getAndSet(true)) {
                Poll.eventually().until(() -> s3.keys("").stream().anyMatch(key -> key.endsWith("a/survey")));
                id.complete(new ArchiveReader(s3, "a").survey().get("id").asText());
            }
            return false;
        });
        return id;
    }

    @Test
    void aNodesWorkerArchivesAndFollowsWithARestoreAndTheCommandsReadThatArchive() {
        Connect connect = Connect.on(node.set("corvid.features", "broker,connect,s3-archive"));
        Connect.workerFile(node, Map.of("exactly.once.source.support", "enabled"));
        String topic = node.start().clients().topic(3, 1, Map.of("retention.ms", "-1"));
        write(topic, 1);

        Map<String, Object> lossy = sink(topic);
        lossy.keySet().removeAll(List.of("header.converter", "consumer.override.isolation.level"));
        connect.offer("lossy", lossy).assertRefused(400, "header.converter", "read_committed");
        Map<String, Object> astray = sink(topic);
        astray.put("corvid.s3.secret.key", "not the secret");
        connect.offer("astray", astray).assertRefused(400, "corvid.s3.secret.key");

        Future<String> firstId = raceForTheFirstSurvey();
        connect.create("archive", sink(topic));
        Poll.eventually().until(() -> !new ArchiveReader(s3, "a").objects(topic).isEmpty());
        connect.create("restore", source());
        awaitCopyOf(topic);
        write(topic, 2);
        assertGroupIsPlaced(topic);

        assertThat(new ArchiveReader(s3, "a").survey().get("id").asText()).isEqualTo(Unchecked.get(firstId::get));
        node.cli("archive", "verify", "a").assertSucceeded();
        assertThat(connect.api().get("/connectors/archive/config").body())
                .doesNotContain(s3.settings().get("corvid.s3.secret.key"));
    }

    private Program stockWorker(int port, String exactlyOnce) {
        Map<String, Object> settings = new HashMap<>(Map.of(
                "bootstrap.servers",
                node.properties().address("PLAINTEXT"),
                "group.id",
                "stock",
                "listeners",
                "http://127.0.0.1:" + port,
                "plugin.path",
                Archive.shared().home().resolve("connectors"),
                "plugin.discovery",
                "service_load",
                "key.converter",
                BYTES,
                "value.converter",
                BYTES,
                "exactly.once.source.support",
                exactlyOnce,
                "scheduled.rebalance.max.delay.ms",
                0,
                "consumer.session.timeout.ms",
                6000));
        // A new worker waits for the transaction that a killed one has left open.
        settings.put("producer.transaction.timeout.ms", 15_000);
        for (String kind : List.of("config", "offset", "status")) {
            settings.putAll(Map.of(kind + ".storage.topic", "stock-" + kind, kind + ".storage.replication.factor", 1));
        }
        return StockKafka.worker(
                ServerProperties.write(settings, Project.scratch("worker").resolve("worker.properties")));
    }

    @Test
    void aStockWorkerArchivesAndRestoresEachRecordOnceThoughKilledButOnlyWithExactlyOnce() {
        Clients clients =
                node.set("corvid.features", "broker,s3-archive").start().clients();
        String topic = clients.topic(3, 1, Map.of("retention.ms", "-1"));
        write(topic, 3);
        Raw.fill(clients, topic, 2, 40_000, 1000);
        int port = Ports.free();
        Connect connect = Connect.at("http://127.0.0.1:" + port);
        Program worker = stockWorker(port, "disabled");
        try {
            connect.awaitHealth();
            connect.create("archive", sink(topic));
            Poll.eventually()
                    .until(() -> new ArchiveReader(s3, "a").records(topic).size() == 40_501);
            connect.offer("restore", source()).assertRefused(400, "exactly-once source support");
            worker.terminate();

            worker = stockWorker(port, "enabled");
            connect.awaitHealth();
            connect.create("restore", source());
            Poll.eventually()
                    .until(() -> clients.topics().contains("r." + topic)
                            && !Raw.committed(clients, "r." + topic).isEmpty());
            worker.kill();
            write(topic, 4);

            worker = stockWorker(port, "enabled");
            assertGroupIsPlaced(topic);
            assertTrailingMarkersAreNoGap(topic);
        } finally {
            worker.kill();
        }
    }

    private void assertTrailingMarkersAreNoGap(String topic) {
        node.clients().sendInTransactions(topic, List.of("aborted"));
        Poll.eventually().untilAsserted(() -> {
            JsonNode surveyed = new ArchiveReader(s3, "a").survey().at("/topics/0/partitions");
            long ends = node.clients().offsets(topic, 3);
            assertThat(surveyed.valueStream()
                            .mapToLong(partition -> partition.get("end").asLong())
                            .sum())
                    .isEqualTo(ends);
            assertThat(node.cli("archive", "status", "a", "--json")
                            .json()
                            .at("/archives/0/topics/0/lag")
                            .asInt(-1))
                    .isZero();
        });
        node.cli("archive", "verify", "a").assertSucceeded();
    }
}
