package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.ArchiveReader;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.Unchecked;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One node archives its topics, and restores them beside themselves. */
class S3ArchiveIT {
    private static final Map<String, String> FOR_EVER = Map.of("retention.ms", "-1");
    private static final S3 STORE = new S3();
    private static Node node;
    private static Clients clients;

    private final String name = Clients.uniqueName();
    private final ArchiveReader bucket = new ArchiveReader(STORE, name);

    @BeforeAll
    static void start() {
        node = STORE.configure(new Node())
                .set("corvid.features", "broker,s3-archive")
                .set("auto.create.topics.enable", false)
                .set("log.cleaner.backoff.ms", 100)
                .start();
        clients = node.clients();
    }

    @AfterAll
    static void stop() {
        node.close();
        STORE.close();
    }

    @AfterEach
    void stopArchiving() {
        node.cli("archive", "stop", name);
    }

    private void archive(String topic) {
        node.cli("archive", "create", name, "--topics", topic, "--wait").assertSucceeded();
    }

    private Result restore(String prefix, String... options) {
        return node.cli("archive", "restore", name, "--prefix", prefix, "--wait", List.of(options));
    }

    private static List<String> numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(Integer::toString).toList();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 20_261_230})
    void arbitraryCommittedRecordsComeBackAsTheyWere(long seed) {
        Random random = new Random(seed);
        int partitions = 1 + random.nextInt(4);
        String topic = clients.topic(partitions, 1, FOR_EVER);
        try (Producer<byte[], byte[]> producer = Raw.producer(clients.with("transactional.id", topic))) {
            producer.initTransactions();
            for (int round = 0; round < 12; round++) {
                producer.beginTransaction();
                IntStream.range(0, random.nextInt(300))
                        .forEach(any -> producer.send(Raw.arbitrary(random, topic, partitions)));
                producer.flush();
                if (round % 3 == 2) {
                    producer.abortTransaction();
                } else {
                    producer.commitTransaction();
                }
            }
        }
        Raw.fill(clients, topic, 1, 1, 4 << 20);
        List<Raw> committed = Raw.committed(clients, topic);

        archive(topic);
        restore("r.").assertSucceeded();

        assertThat(Raw.all(clients, "r." + topic)).hasSizeGreaterThan(500).isEqualTo(committed);
        assertThat(bucket.records(topic)).isEqualTo(committed);
        assertThat(bucket.objects(topic))
                .as("headers that change begin no object")
                .hasSize(partitions);
        assertThat(node.cli("archive", "verify", name, "--json")
                        .assertSucceeded()
                        .json()
                        .get("records")
                        .asInt())
                .isEqualTo(committed.size());
    }

    @Test
    void aFewRecordsOfALaterTopicReachTheBucketThoughNothingFollows() {
        node.cli("archive", "create", name, "--topics", name + "\\..*", "--flush-interval", 1)
                .assertSucceeded();
        String topic = clients.create(name + ".later");
        clients.send(topic, numbers(0, 3));
        new Group(clients, name).commit(topic, 2);

        Poll.eventually().untilAsserted(() -> {
            assertThat(bucket.records(topic)).hasSize(3);
            assertThat(bucket.survey()
                            .at("/topics/0/groups/" + name + "/0/offset")
                            .asInt())
                    .isEqualTo(2);
        });
        JsonNode status = node.cli("archive", "status", name, "--json")
                .assertSucceeded()
                .json()
                .at("/archives/0");
        assertThat(status.get("running").asBoolean()).isTrue();
        assertThat(status.at("/topics/0").toString()).contains("\"records\":3", "\"lag\":0", "\"gaps\":0");
        node.awaitEvent("archive.create", name, "success");
    }

    @Test
    void aSecondRestoreBringsWhatIsNewInOrderAndMovesGroupsOnlyForwards() {
        String topic = clients.topic(3, 1, FOR_EVER);
        Group behind = new Group(clients, name + "-behind");
        Group ahead = new Group(clients, name + "-ahead");
        Raw.fill(clients, topic, 2, 10_000, 10);
        ahead.commit(topic, 10);
        archive(topic);
        restore("r.").assertSucceeded();
        ahead.commit("r." + topic, 4000);

        Raw.fill(clients, topic, 2, 20_000, 10);
        archive(topic);
        Raw.fill(clients, topic, 2, 2, 10);
        behind.commit(topic, 1234);
        archive(topic);
        restore("r.").assertSucceeded();

        assertThat(bucket.objects(topic)).hasSize(6).anyMatch(key -> key.matches(".*/0/0+5000-0+15000-10000-.*"));
        assertThat(Raw.all(clients, "r." + topic)).hasSize(30_002).isEqualTo(Raw.all(clients, topic));
        assertThat(behind.offsets().get(new TopicPartition("r." + topic, 0)).offset())
                .isEqualTo(1234);
        assertThat(ahead.offsets().get(new TopicPartition("r." + topic, 0)).offset())
                .isEqualTo(4000);
        assertThat(clients.admin(admin ->
                                admin.describeTopics(List.of("r." + topic)).allTopicNames())
                        .get("r." + topic)
                        .partitions())
                .hasSize(3);
    }

    @Test
    void aGroupInACompactionGapGoesOnAtItsFirstUnreadRecordOnceItIsStopped() {
        String topic = clients.topic(
                1, 1, Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
        try (Producer<String, String> producer = clients.producer()) {
            for (String key : List.of("a", "b", "b", "b", "c", "d")) {
                Unchecked.get(() ->
                        producer.send(new ProducerRecord<>(topic, key, key)).get());
            }
        }
        Poll.eventually().until(() -> clients.values(topic).equals(List.of("a", "b", "c", "d")));
        Group group = new Group(clients, name);
        group.commit(topic, 2);
        archive(topic);

        try (Consumer<String, String> active = group.member()) {
            active.subscribe(List.of(topic));
            Poll.eventually().until(() -> !active.poll(Duration.ofMillis(100)).isEmpty());
            restore("r.").assertFailedWith(name + " is active");
            node.cli("archive", "status", name).assertFailedWith("Not healthy");
        }
        restore("r.").assertSucceeded();

        assertThat(group.readOn("r." + topic)).containsExactly("b", "c", "d");
        assertThat(clients.values("r." + topic)).containsExactly("a", "b", "c", "d");
        assertThat(clients.setting("r." + topic, "cleanup.policy")).isEqualTo("compact");
        node.cli("archive", "verify", name).assertSucceeded();
    }

    @Test
    void whatWasRemovedBeforeItWasArchivedIsAGapButNotWhatWasGoneBeforeTheArchiveBegan() {
        String topic = clients.topic();
        TopicPartition partition = new TopicPartition(topic, 0);
        clients.send(topic, numbers(0, 10));
        clients.admin(admin -> admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(4)))
                .all());
        archive(topic);
        node.cli("archive", "verify", name).assertSucceeded();

        node.cli("archive", "stop", name).assertSucceeded();
        Poll.eventually().until(() -> !node.cli("status").out().contains("archiving " + name));
        clients.send(topic, numbers(10, 20));
        clients.admin(admin -> admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(15)))
                .all());
        archive(topic);

        node.cli("archive", "verify", name)
                .assertFailedWith("Gaps: 1", "offsets 10 to 14 of " + partition + " were removed");
        assertThat(node.cli("archive", "status", name, "--json")
                        .json()
                        .at("/archives/0/topics/0/gaps")
                        .asInt())
                .isEqualTo(1);
        assertThat(restore("r.").assertSucceeded().out()).contains("gap at offsets 10 to 14");
        assertThat(clients.values("r." + topic))
                .isEqualTo(Stream.concat(numbers(4, 10).stream(), numbers(15, 20).stream())
                        .toList());
    }

    @Test
    void aTopicThatIsMadeAnewHasAHistoryOfItsOwn() {
        String topic = clients.create(name);
        clients.send(topic, numbers(0, 5));
        new Group(clients, name).commit(topic, 3);
        archive(topic);
        String first = bucket.survey().at("/topics/0/id").asText();

        clients.admin(admin -> admin.deleteTopics(List.of(topic)).all());
        Poll.eventually().ignoreExceptions().until(() -> clients.create(topic) != null);
        clients.send(topic, numbers(100, 110));
        archive(topic);

        assertThat(restore("new.").assertSucceeded().out()).contains("was made anew", first);
        restore("old.", "--topic-id=" + first).assertSucceeded();
        assertThat(clients.values("new." + topic)).isEqualTo(numbers(100, 110));
        assertThat(clients.values("old." + topic)).isEqualTo(numbers(0, 5));
        assertThat(new Group(clients, name).readOn("old." + topic)).isEqualTo(numbers(3, 5));
    }

    @Test
    void anObjectThatIsCutChangedOrMissingIsNamedAndNeverMakesAShortRestoreASuccess() {
        String topic = clients.topic();
        for (int from = 0; from < 40; from += 10) {
            clients.send(topic, numbers(from, from + 10));
            archive(topic);
        }
        List<String> keys = bucket.objects(topic);
        byte[] second = STORE.get(keys.get(1));

        STORE.put(keys.get(1), Arrays.copyOf(second, second.length - 1));
        restore("cut.").assertFailedWith(keys.get(1) + " is damaged", "--salvage");

        STORE.put(keys.get(2), second);
        STORE.delete(keys.get(3));
        Result verified = node.cli("archive", "verify", name).assertFailedWith("missing or damaged: 3");
        assertThat(verified.out())
                .contains(
                        keys.get(1) + " is damaged", keys.get(2) + " is damaged", "is missing, with offsets 30 to 39");
        restore("none.").assertFailedWith("is missing, with offsets 30 to 39");

        STORE.put(keys.get(1), second);
        assertThat(restore("cut.", "--salvage").assertSucceeded().out()).contains(keys.get(2), "left out");
        assertThat(clients.values("cut." + topic)).isEqualTo(numbers(0, 20));

        STORE.delete(keys.get(0));
        restore("cut.", "--salvage").assertFailedWith("the archive's objects have changed");
    }

    @Test
    void settingsThatWouldAlterOrRemoveOldRecordsComeLastAndAPointInTimeEndsTheRestore() {
        String topic = clients.topic(1, 1, FOR_EVER);
        Raw.send(
                clients,
                IntStream.range(0, 10)
                        .mapToObj(day -> new ProducerRecord<>(
                                topic, 0, Duration.ofDays(day).toMillis(), null, new byte[] {(byte) day})));
        clients.configure(ConfigResource.Type.TOPIC, topic, "message.timestamp.type", "LogAppendTime");
        clients.configure(ConfigResource.Type.TOPIC, topic, "message.timestamp.before.max.ms", "1000");
        new Group(clients, name).commit(topic, 9);
        archive(topic);

        assertThat(restore("r.", "--dry-run", "--set", "retention.ms=60000")
                        .assertSucceeded()
                        .out())
                .contains("Retention will delete records of r." + topic + " at once", "10 of 10");
        assertThat(clients.topics()).doesNotContain("r." + topic);
        node.cli(
                        "archive",
                        "restore",
                        name,
                        "--rename",
                        topic + "=" + name + "-past",
                        "--until",
                        "1970-01-05T00:00:00Z",
                        "--wait")
                .assertSucceeded();

        assertThat(Raw.all(clients, name + "-past"))
                .isEqualTo(Raw.all(clients, topic).subList(0, 5));
        assertThat(clients.setting(name + "-past", "message.timestamp.type")).isEqualTo("LogAppendTime");
        assertThat(clients.setting(name + "-past", "message.timestamp.before.max.ms"))
                .isEqualTo("1000");
        assertThat(clients.setting(name + "-past", "max.message.bytes"))
                .isEqualTo(clients.setting(topic, "max.message.bytes"));
        assertThat(new Group(clients, name)
                        .offsets()
                        .get(new TopicPartition(name + "-past", 0))
                        .offset())
                .isEqualTo(5);
    }

    @Test
    void aTopicWithOtherRecordsIsRefusedUnlessToldAndKeepsItsOwnSettings() {
        String topic = clients.topic(1, 1, Map.of("segment.ms", "7200000"));
        clients.send(topic, numbers(0, 5));
        new Group(clients, name).commit(topic, 3);
        archive(topic);
        String other = clients.create("r." + topic);
        clients.configure(ConfigResource.Type.TOPIC, other, "retention.ms", "86400000");
        clients.send(other, List.of("own"));

        restore("r.").assertFailedWith(other + " holds other records", "--append");
        restore("r.", "--append").assertSucceeded();
        clients.send(other, List.of("later"));
        restore("r.").assertSucceeded();
        clients.send(topic, numbers(5, 6));
        archive(topic);
        restore("r.").assertFailedWith("holds other records than this restore would have written");

        assertThat(clients.values(other)).containsExactly("own", "0", "1", "2", "3", "4", "later");
        assertThat(new Group(clients, name).readOn(other)).containsExactly("3", "4", "later");
        assertThat(clients.setting(other, "retention.ms")).isEqualTo("86400000");
        assertThat(clients.setting(other, "segment.ms")).isNotEqualTo("7200000");
    }

    @Test
    void anotherArchiveOfTheSameTopicDoesNotPassForTheFirst() {
        String topic = clients.topic();
        clients.send(topic, numbers(0, 5));
        archive(topic);
        restore("r.").assertSucceeded();
        node.cli("archive", "create", name + "-2", "--topics", topic, "--wait").assertSucceeded();
        node.cli("archive", "stop", name + "-2").assertSucceeded();

        node.cli("archive", "restore", name + "-2", "--prefix", "r.").assertFailedWith("holds other records");
    }

    @Test
    void mistakesAreNamedWithTheirRemedy() {
        String topic = clients.topic();
        archive(topic);

        node.cli("archive", "create", "../up", "--topics", topic).assertFailedWith("no name for an archive");
        node.cli("archive", "create", name, "--topics", "*").assertFailedWith("no regular expression", ".*");
        node.cli("archive", "verify", "absent").assertFailedWith("there is no archive absent", name);
        restore("r.", "--topics", "nothing").assertFailedWith("no topic that matches");
        restore("r.", "--until", "2026-03-01").assertFailedWith("with its zone");
        restore("r.", "--rename", "typo=x").assertFailedWith("typo is not among");
        restore("__corvid_").assertFailedWith("cannot be named");
    }
}
