package io.corvid.itests;

import static io.corvid.itests.support.MirrorFlow.losses;
import static io.corvid.itests.support.MirrorFlow.rowsOf;
import static io.corvid.itests.support.Sites.awaitValues;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.MirrorFile;
import io.corvid.itests.support.MirrorFlow;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.TestJars;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A mirror on a node of its own is stopped, killed and replaced. Its source is stock Kafka. */
@Tag("slow")
class MirrorOutageIT {
    @AutoClose
    private static final StockKafka SOURCE = new StockKafka(
            StockKafka.CURRENT, new ServerProperties().staticQuorumOfOne().set("log.cleaner.backoff.ms", 200));

    @AutoClose
    private static final Node TARGET = new Node();

    private final Clients source = SOURCE.clients();
    private final Clients target =
            TARGET.clients().with("allow.auto.create.topics", false).with("isolation.level", "read_committed");
    private final String topic = source.topic();

    /** Each test has an alias, and so a flow, of its own. */
    private final String alias = "from-" + topic;

    private final String mirror = alias + "." + topic;
    private final MirrorFile file = new MirrorFile()
            .cluster(alias, source)
            .cluster("to", TARGET.clients())
            .flow(alias, "to")
            .set("topics", topic)
            .set("groups", topic)
            .set("emit.heartbeats.enabled", false);

    @AutoClose
    private final Node node = file.alone();

    private final MirrorFlow flow = new MirrorFlow(node, alias, "to");
    private final Group group = new Group(source, topic);

    @BeforeAll
    static void start() {
        TARGET.launch();
        SOURCE.format(Uuid.randomUuid().toString()).start();
        TARGET.awaitReady();
    }

    private void mirrorAndStop(List<String> values) {
        source.send(topic, values);
        node.start();
        awaitValues(TARGET, mirror, values);
        node.stop();
    }

    private void trimTo(long offset) {
        source.admin(
                admin -> admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                        .all());
    }

    private long position(JsonNode status) {
        return rowsOf(status, topic).get(0).get("targetOffset").asLong();
    }

    private void awaitMoreCopies() {
        int before = target.records(mirror).size();
        Poll.eventually().until(() -> target.records(mirror).size() > before + 500);
    }

    @Test
    void recordsThatWereTrimmedMeanwhileAreALossUntilItIsAcknowledged() {
        mirrorAndStop(List.of("0", "1"));
        source.send(topic, List.of("2", "3", "4"));
        trimTo(4);

        node.start();

        awaitValues(TARGET, mirror, List.of("0", "1", "4"));
        flow.await(status -> assertThat(losses(status))
                .singleElement()
                .asString()
                .contains(topic + "-0", "the source removed offsets 2 to 3 before they were mirrored"));
        flow.run("status").assertFailedWith("Not healthy");
        flow.run("acknowledge").assertSucceeded();
        flow.awaitCaughtUp();
    }

    @Test
    void aTopicThatWasMadeAnewMeanwhileIsReportedAndMirroredFromItsStart() {
        mirrorAndStop(List.of("old", "older"));
        source.admin(admin -> admin.deleteTopics(List.of(topic)).all());
        source.create(topic);
        source.send(topic, List.of("0", "1", "2"));
        group.commit(topic, 1);

        node.start();

        awaitValues(TARGET, mirror, List.of("old", "older", "0", "1", "2"));
        flow.await(status -> {
            assertThat(losses(status)).singleElement().asString().contains("deleted and made anew");
            assertThat(position(status)).isEqualTo(3);
        });
    }

    @Test
    void aSourceThatLostRecordsMeanwhileAndGrewAgainIsNoticed() throws IOException {
        source.send(topic, List.of("0"));
        Path log = Path.of(SOURCE.properties().get("log.dirs"), topic + "-0", "0".repeat(20) + ".log");
        long afterFirst = Files.size(log);
        source.send(topic, List.of("lost", "too"));
        node.start();
        awaitValues(TARGET, mirror, List.of("0", "lost", "too"));
        node.stop();

        SOURCE.close();
        try (FileChannel segment = FileChannel.open(log, StandardOpenOption.WRITE)) {
            segment.truncate(afterFirst);
        }
        SOURCE.start();
        source.send(topic, List.of("1", "2", "3"));
        node.start();

        awaitValues(TARGET, mirror, List.of("0", "lost", "too", "1", "2", "3"));
        flow.await(status ->
                assertThat(losses(status)).singleElement().asString().contains("the source has lost offsets 1 to 2"));
    }

    @Test
    void recordsBehindAnOpenTransactionAreLagAndHoldUpAPlannedSwitch() {
        node.start();
        try (Producer<String, String> open =
                source.with("transactional.id", topic).producer()) {
            open.initTransactions();
            open.beginTransaction();
            open.send(new ProducerRecord<>(topic, "undecided"));
            open.flush();
            source.send(topic, List.of("committed"));

            flow.run("failover", "--timeout", "1").assertFailedWith("still 2 records behind");
            open.abortTransaction();
        }
        flow.failover();
        assertThat(target.values(mirror)).containsExactly("committed");
    }

    @Test
    void gapsFromCompactionAreNoLoss() {
        file.set("sync.topic.configs.enabled", false).write();
        mirrorAndStop(List.of());
        Map.of("cleanup.policy", "compact", "segment.ms", "100", "min.cleanable.dirty.ratio", "0")
                .forEach((key, value) -> source.configure(ConfigResource.Type.TOPIC, topic, key, value));
        try (Producer<String, String> producer = source.producer()) {
            Poll.eventually().until(() -> {
                producer.send(new ProducerRecord<>(topic, "key", "value")).get();
                return source.records(topic).get(0).offset() > 0;
            });
        }

        node.start();

        assertThat(losses(flow.awaitCaughtUp())).isEmpty();
        assertThat(target.values(mirror)).isNotEmpty();
    }

    @Test
    void aGroupOnAnEmptyPartitionOrAheadOfTheMirrorIsNeverPastTheTargetsEnd() {
        source.send(topic, Clients.numbered(50, 1));
        trimTo(50);
        group.commit(topic, 50);
        node.start();
        flow.await(status -> assertThat(rowsOf(status, topic).toString()).contains("\"targetOffset\":0"));
        source.send(topic, List.of("50", "51"));
        awaitValues(TARGET, mirror, List.of("50", "51"));

        TARGET.cli("policy", "set", mirror, "encrypted").assertSucceeded();
        source.send(topic, List.of("52", "53"));
        group.commit(topic, 54);
        flow.await(status -> assertThat(position(status)).isEqualTo(2));

        node.stop().start();
        assertThat(position(flow.status())).isEqualTo(2);
        flow.run("failover", "--timeout", "1").assertFailedWith("still 2 records behind", "Nothing was changed");
        assertThat(flow.failover("--timeout", "0", "--force")
                        .at("/missing/partitions/0")
                        .toString())
                .contains("\"from\":52,\"records\":2");
        assertThat(new Group(target, topic)
                        .offsets()
                        .get(new TopicPartition(mirror, 0))
                        .offset())
                .isEqualTo(2);
    }

    @Test
    void replacingTheBundleUnderLoadLosesAndRepeatsNothing() {
        SteadyLoad load = new SteadyLoad(source, topic);
        node.start();
        for (String version : List.of("0.1.1", "0.1.2")) {
            awaitMoreCopies();
            node.cli(
                            "bundle",
                            "install",
                            TestJars.edited(Archive.shared().bundle("mirror"), Map.of("Bundle-Version", version)))
                    .assertSucceeded();
        }
        awaitMoreCopies();
        load.stop();

        flow.awaitCaughtUp();
        assertThat(target.values(mirror)).isEqualTo(source.values(topic));
        assertThat(node.bundle("io.corvid.mirror").get("version").asText()).isEqualTo("0.1.2");
    }

    @Test
    void afterAKillAGroupSkipsNothing() {
        file.set("to.session.timeout.ms", 6000)
                .set("to.scheduled.rebalance.max.delay.ms", 0)
                .write();
        SteadyLoad load = new SteadyLoad(source, topic);
        node.start();
        awaitMoreCopies();
        node.close();
        HashSet<String> read = new HashSet<>(group.readOn(topic));

        node.start();
        awaitMoreCopies();
        load.stop();
        flow.failover();

        read.addAll(new Group(target, topic).readOn(mirror));
        assertThat(read).isEqualTo(new HashSet<>(source.values(topic)));
    }

    @Test
    void exactlyOnceHoldsWhenOneOfTwoNodesAndThenTheOtherIsKilled() {
        file.set("to.exactly.once.source.support", "enabled")
                .set("dedicated.mode.enable.internal.rest", true)
                .set("to.offset.flush.interval.ms", 500)
                .set("to.scheduled.rebalance.max.delay.ms", 0)
                .set("listeners", "http://127.0.0.1:" + Ports.free())
                .write();
        SteadyLoad load = new SteadyLoad(source, topic);
        node.start();
        try (Node second = file.set("listeners", "http://127.0.0.1:" + Ports.free())
                .alone()
                .start()) {
            awaitMoreCopies();
            node.close();
            awaitMoreCopies();
            second.close();
            second.start();
            awaitMoreCopies();
            load.stop();

            group.commit(topic, 700);
            MirrorFlow survivor = new MirrorFlow(second, alias, "to");
            survivor.awaitCaughtUp();
            survivor.failover();
        }
        List<String> all = source.values(topic);
        awaitValues(TARGET, mirror, all);
        List<String> read = new Group(target, topic).readOn(mirror);
        assertThat(read).hasSizeGreaterThanOrEqualTo(all.size() - 700);
        assertThat(read).isEqualTo(all.subList(all.size() - read.size(), all.size()));
    }

    @Test
    void itTakesOverFromStockMirrorMakerWhereThatStopped() {
        source.send(topic, List.of("0", "1"));
        Program stock = StockKafka.mirrorMaker(file.forLoneBrokers().write());
        try {
            awaitValues(TARGET, mirror, List.of("0", "1"));
        } finally {
            stock.terminate();
        }
        source.send(topic, List.of("2"));

        node.start();

        awaitValues(TARGET, mirror, List.of("0", "1", "2"));
        assertThat(losses(flow.awaitCaughtUp())).isEmpty();
    }

    @Test
    void aFileThatCannotWorkStopsTheStartAndSaysWhy() {
        file.set(alias + "->to.enabled", "yes").write();

        node.startAndFail().assertFailedWith("mm2.properties", alias + "->to.enabled", "write true or false");
    }
}
