package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.plugins.gatekeeper.Gatekeeper;
import io.corvid.itests.plugins.gauges.Gauges;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.Scrape;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The figures of a lone node, at {@code /metrics} and over JMX. */
class MetricsIT {
    private static final String LAG = "kafka_consumergroup_group_lag";
    private static final String SECONDS_BEHIND = "kafka_consumergroup_group_lag_seconds";
    private static final Path LATCH = Project.scratch("latch").resolve("latch");

    private static Node node;
    private static Clients clients;

    @BeforeAll
    static void start() {
        node = User.guardedNode("broker,acl,audit-log,metrics")
                .set("allow.everyone.if.no.acl.found", true)
                .set("corvid.plugin.gatekeeper.latch", LATCH)
                .start();
        clients = node.clients();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static Group group() {
        return new Group(clients, Clients.uniqueName());
    }

    private static void awaitLag(Group group, double... lags) {
        Scrape.await(node, LAG, Map.of("group", group.name()), lags);
    }

    @Test
    void anIdleGroupHasLagOnlyWhereItHasCommitted() {
        String topic = clients.topic(2, 1, Map.of());
        long hourAgo = System.currentTimeMillis() - 3_600_000;
        Raw.send(
                clients,
                IntStream.range(0, 20).mapToObj(i -> new ProducerRecord<>(topic, i % 2, hourAgo, null, new byte[9])));
        Group group = group();
        group.commit(topic, 3);

        awaitLag(group, 7);
        Scrape scrape = Scrape.of(node);
        assertThat(scrape.text())
                .contains(LAG + "{group=\"%s\",partition=\"0\",topic=\"%s\"} 7.0\n".formatted(group.name(), topic));
        assertThat(scrape.value(SECONDS_BEHIND, Map.of("group", group.name()))).isBetween(3600.0, 3900.0);
        assertThat(scrape.values("kafka_partition_latest_offset", Map.of("topic", topic)))
                .containsExactly(10.0, 10.0);
        try (Jmx jmx = node.jmx()) {
            assertThat(jmx.series(LAG)).containsEntry(List.of(group.name(), topic, "0"), 7.0);
        }
    }

    @Test
    void lagIsNeverNegativeAndLeavesOutWhatRetentionHasTaken() {
        String topic = clients.topic();
        clients.send(topic, Clients.numbered(10, 1));
        Group ahead = group();
        Group behind = group();
        ahead.commit(topic, 1000);
        behind.commit(topic, 0);
        clients.admin(
                admin -> admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(6)))
                        .all());

        awaitLag(ahead, 0);
        awaitLag(behind, 4);
        assertThat(Scrape.of(node).value(SECONDS_BEHIND, Map.of("group", ahead.name())))
                .isZero();
    }

    @Test
    void markersAndAbortedRecordsKeepNoReaderWaiting() {
        String topic = clients.topic();
        clients.sendInTransactions(topic, List.of("first", "last", "aborted"));
        Group afterLast = group();
        Group afterFirst = group();
        afterLast.commit(topic, 3);
        afterFirst.commit(topic, 1);

        Scrape.await(node, "kafka_partition_latest_offset", Map.of("topic", topic), 6);
        awaitLag(afterFirst, 5);
        awaitLag(afterLast, 0);
        assertThat(Scrape.of(node).value(SECONDS_BEHIND, Map.of("group", afterLast.name())))
                .isZero();
    }

    @Test
    void aGroupsNameStaysALabelAndADeletedGroupHasNoSeries() {
        String topic = clients.topic();
        Group odd = new Group(clients, "a\"} 1\nforged_metric{b=\"\\ очередь");
        odd.commit(topic, 0);

        Scrape.await(node, LAG, Map.of("topic", topic), 0);
        Scrape scrape = Scrape.of(node);
        assertThat(scrape.names()).doesNotContain("forged_metric");
        assertThat(scrape.text()).contains("очередь");
        scrape.assertPassesPromtool();

        clients.admin(admin -> admin.deleteConsumerGroups(List.of(odd.name())).all());
        Scrape.await(node, LAG, Map.of("topic", topic));
    }

    @Test
    void sizesFreeSpaceAndCertificatesAreThoseOfTheFiles() throws IOException {
        String topic = clients.topic();
        clients.send(topic, Clients.numbered(100, 1000));
        Path logs = node.data().resolve("kafka");
        double size = Files.size(logs.resolve(topic + "-0/00000000000000000000.log"));

        Scrape.await(node, "corvid_partition_size_bytes", Map.of("topic", topic), size);
        Scrape scrape = Scrape.of(node);
        assertThat(scrape.value("corvid_topic_disk_bytes", Map.of("topic", topic, "broker", 1)))
                .isEqualTo(size);
        assertThat(scrape.value("kafka_server_brokertopicmetrics_messagesin_total", Map.of("topic", topic)))
                .isEqualTo(100);
        assertThat(scrape.series("kafka_server_brokertopicmetrics_messagesin_total"))
                .allMatch(line -> line.contains("topic="));
        assertThat(scrape.value("corvid_log_dir_free_bytes", Map.of("directory", logs)))
                .isPositive()
                .isLessThan(scrape.value("corvid_log_dir_capacity_bytes", Map.of()));
        assertThat(scrape.value(
                        "corvid_certificate_expiry_timestamp_seconds", Map.of("use", "SSL", "subject", "CN=broker")))
                .isEqualTo((double) Certificates.SERVER
                        .certificate()
                        .getNotAfter()
                        .toInstant()
                        .getEpochSecond());
    }

    @Test
    void refusedRecordsAreCountedFromZero() {
        String topic = clients.topic();
        node.cli("policy", "set", topic, "encrypted").assertSucceeded();
        Scrape.await(node, "corvid_refused_records_total", Map.of("topic", topic), 0);

        try (Producer<String, String> producer =
                clients.with("linger.ms", 60_000).producer()) {
            Stream.of("a", "b", "c").forEach(value -> producer.send(new ProducerRecord<>(topic, value)));
        }

        Scrape.await(node, "corvid_refused_records_total", Map.of("topic", topic), 3);
        Scrape.await(node, "corvid_refused_batches_total", Map.of("topic", topic), 1);
    }

    @Test
    void requestsThatWaitForAnAuthorizerAreCounted() throws Exception {
        String topic = clients.topic();
        clients.create("hang.a");
        node.cli("bundle", "install", AuthorizerSwapIT.gatekeeper("none")).assertSucceeded();
        Files.createFile(LATCH);
        assertThatThrownBy(() -> User.ALICE.write(node, "hang.a")).isNotNull();

        CompletableFuture<Errors> waiting = CompletableFuture.supplyAsync(() -> User.ALICE.write(node, topic));
        Scrape.await(node, "corvid_parked_requests", Map.of(), 1);
        Files.delete(LATCH);

        assertThat(waiting.get()).isEqualTo(Errors.NONE);
        Scrape.await(node, "corvid_parked_requests", Map.of(), 0);
        node.cli("bundle", "uninstall", Gatekeeper.NAME).assertSucceeded();
    }

    @Test
    void aPluginAddsFiguresAndOneThatThrowsOrHangsCostsOnlyItsOwn() {
        Map<String, String> plugin = Map.of("bundle", Gauges.NAME);
        for (String behaviour : List.of("none", "throw", "hang")) {
            node.cli(
                            "bundle",
                            "install",
                            TestJars.bundle(Gauges.class, Gauges.NAME, "1", Map.of(Gauges.BEHAVIOUR, behaviour)))
                    .assertSucceeded();
            Scrape scrape = Poll.eventually()
                    .until(
                            () -> Scrape.of(node),
                            each -> each.values("corvid_metrics_source_up", plugin)
                                    .equals(List.of(behaviour.equals("none") ? 1.0 : 0.0)));
            assertThat(scrape.values("example_queue_length", Map.of()))
                    .isEqualTo(behaviour.equals("none") ? List.of(7.0) : List.of());
            assertThat(scrape.value("corvid_node_ready", Map.of())).isOne();
        }
        node.cli("bundle", "uninstall", Gauges.NAME).assertSucceeded();
        node.cli("bundle", "install", AuthorizerSwapIT.gatekeeper("throw")).assertFailedWith("rolled back");

        Scrape.await(node, "corvid_bundle_swaps_total", Map.of("bundle", Gauges.NAME, "outcome", "success"), 4);
        Scrape.await(node, "corvid_bundle_swaps_total", Map.of("bundle", Gatekeeper.NAME, "outcome", "rolled_back"), 1);
        try (Jmx jmx = node.jmx()) {
            assertThat(jmx.names("corvid.metrics:name=example_*")).isEmpty();
        }
    }

    @Test
    void theFiguresReturnAfterTheCoreAndTheirOwnBundleAreReplaced() {
        String topic = clients.topic();
        clients.send(topic, List.of("unread"));
        Group group = group();
        group.commit(topic, 0);
        awaitLag(group, 1);

        node.cli("bundle", "restart", "broker").assertSucceeded();
        node.cli("bundle", "install", Archive.shared().bundle("metrics")).assertSucceeded();

        awaitLag(group, 1);
        Scrape.await(node, "corvid_cluster_broker_up", Map.of("broker", 1), 1);
        try (Jmx jmx = node.jmx()) {
            assertThat(jmx.sum("corvid.metrics:name=corvid_quorum_leader", "Value"))
                    .isOne();
        }
    }
}
