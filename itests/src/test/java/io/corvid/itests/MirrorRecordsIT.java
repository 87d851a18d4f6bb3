package io.corvid.itests;

import static io.corvid.itests.support.MirrorFlow.losses;
import static io.corvid.itests.support.MirrorFlow.rowsOf;
import static io.corvid.itests.support.MirrorFlow.texts;
import static io.corvid.itests.support.Sites.awaitValues;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.config.ConfigResource.Type.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Sites;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.connect.mirror.RemoteClusterUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a running mirror carries, and what it says of itself. */
@Tag("slow")
class MirrorRecordsIT {
    private static final String BEAN = "corvid.mirror:type=flow,source=primary,target=standby";

    @AutoClose
    private static final Sites SITES = new Sites();

    private final Clients primary = SITES.primary.clients();
    private final Clients standby = SITES.standby.clients().with("allow.auto.create.topics", false);
    private final String topic = primary.topic();
    private final String mirror = "primary." + topic;

    @BeforeAll
    static void start() {
        SITES.file
                .set("primary->standby.producer.linger.ms", 7)
                .set("emit.checkpoints.interval.seconds", 1)
                .set("refresh.groups.interval.seconds", 1)
                .set("offset.lag.max", 0);
        SITES.start();
    }

    @Test
    void aRecordKeepsItsPartitionTimeKeyAndHeaders() {
        primary.admin(admin -> admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(3)))
                .all());
        List<Header> headers = List.of(new RecordHeader("trace", "7".getBytes(UTF_8)), new RecordHeader("trace", null));
        try (Producer<String, String> producer = primary.producer()) {
            producer.send(new ProducerRecord<>(topic, 2, 1234L, "key", null, headers));
        }

        Poll.eventually()
                .untilAsserted(() -> assertThat(standby.records(mirror)).hasSize(1));
        ConsumerRecord<String, String> copy = standby.records(mirror).get(0);
        assertThat(copy)
                .extracting(ConsumerRecord::partition, ConsumerRecord::timestamp, ConsumerRecord::key)
                .containsExactly(2, 1234L, "key");
        assertThat(copy.value()).isNull();
        assertThat(copy.headers()).containsExactlyElementsOf(headers);
    }

    @Test
    void theLargestRecordsThatTheSourceTakesCross() {
        Clients large = primary.with("max.request.size", 30 << 20);
        String plain = "x".repeat((5 << 20) - 100);
        String packed = "y".repeat(20 << 20);

        large.send(topic, List.of(plain));
        large.with("compression.type", "zstd").send(topic, List.of(packed));

        Poll.eventually()
                .untilAsserted(() -> assertThat(standby.values(mirror).stream().map(String::hashCode))
                        .containsExactly(plain.hashCode(), packed.hashCode()));
        SITES.flow.awaitDifference(mirror, "max.message.bytes is at least");
    }

    @Test
    void anAbortedTransactionDoesNotCrossAndMarkersAreNeitherLagNorLoss() {
        primary.sendInTransactions(topic, List.of("first", "aborted", "second", "aborted"));
        new Group(primary, topic).commit(topic, 4);

        awaitValues(SITES.standby, mirror, List.of("first", "second"));
        JsonNode status = SITES.flow.awaitCaughtUp();
        assertThat(standby.values(mirror)).containsExactly("first", "second");
        assertThat(losses(status)).isEmpty();
        assertThat(rowsOf(status, topic).get(0).get("targetOffset").asLong()).isEqualTo(1);
    }

    @Test
    void settingsFollowAsTheyAreSetAndDeleted() {
        primary.configure(TOPIC, topic, "retention.ms", "86400001");
        awaitSetting("retention.ms", "86400001");

        primary.configure(TOPIC, topic, "retention.ms", null);
        awaitSetting("retention.ms", "604800000");
    }

    private void awaitSetting(String key, String value) {
        ConfigResource resource = new ConfigResource(TOPIC, mirror);
        Poll.eventually()
                .ignoreExceptions()
                .until(() -> standby.admin(admin ->
                                admin.describeConfigs(List.of(resource)).all())
                        .get(resource)
                        .get(key)
                        .value()
                        .equals(value));
    }

    @Test
    void eachGroupHasAPositionOrAReason() {
        String unmirrored = primary.create(topic + ".replica");
        primary.send(topic, Clients.numbered(1000, 1));
        new Group(primary, topic + "-current").commit(topic, 1000);
        new Group(primary, topic + "-behind").commit(topic, 3);
        new Group(primary, topic + "-elsewhere").commit(unmirrored, 0);

        JsonNode status = SITES.flow.awaitCaughtUp();

        assertThat(rowsOf(status, topic + "-current").toString()).contains("\"targetOffset\":1000,\"again\":0");
        assertThat(rowsOf(status, topic + "-behind").toString()).contains("\"targetOffset\":3,\"again\":0");
        assertThat(rowsOf(status, topic + "-elsewhere").toString()).contains("the topic is not mirrored");
        assertThat(SITES.flow.run("status").assertSucceeded().out())
                .contains("primary->standby is healthy. Behind by 0 records", mirror + "-0 1000");
    }

    @Test
    void kafkasOwnClientFindsHeartbeatsAndCheckpoints() {
        primary.send(topic, List.of("one", "two"));
        new Group(primary, topic).commit(topic, 2);

        Poll.eventually().ignoreExceptions().untilAsserted(() -> {
            assertThat(RemoteClusterUtils.upstreamClusters(standby.settings())).containsExactly("primary");
            assertThat(RemoteClusterUtils.translateOffsets(
                            standby.settings(), "primary", topic, Duration.ofSeconds(10)))
                    .hasEntrySatisfying(
                            new TopicPartition(mirror, 0),
                            position -> assertThat(position.offset()).isEqualTo(2));
        });
    }

    @Test
    void aFailedTaskMakesTheFlowUnhealthyAndIsRestartedWithNothingLost() {
        primary.send(topic, List.of("before"));
        awaitValues(SITES.standby, mirror, List.of("before"));
        SITES.standby.cli("policy", "set", mirror, "encrypted").assertSucceeded();

        primary.send(topic, List.of("refused", "too"));

        SITES.flow.await(status -> {
            assertThat(texts(status.get("faults"))).anyMatch(fault -> fault.contains("corvid policy unset"));
            assertThat(status.at("/source/lagRecords").asLong()).isEqualTo(2);
            assertThat(status.at("/source/lagMs").asLong()).isPositive();
        });
        SITES.flow.run("status").assertFailedWith("Not healthy: primary->standby");
        SITES.standby.awaitStatus("has failed, and is being restarted");
        try (Jmx jmx = SITES.standby.jmx()) {
            Poll.eventually().until(() -> jmx.sum(BEAN, "lag-records") == 2);
            assertThat(jmx.sum(BEAN, "healthy")).isZero();

            SITES.standby.cli("policy", "unset", mirror).assertSucceeded();
            awaitValues(SITES.standby, mirror, List.of("before", "refused", "too"));
            SITES.flow.awaitCaughtUp();
            assertThat(jmx.sum(BEAN, "healthy")).isOne();
        }
    }

    @Test
    void anOverrideUnderAnIneffectivePrefixIsReported() {
        assertThat(texts(SITES.flow.run("status", "--json").json().get("warnings")))
                .containsExactly("primary->standby.producer.linger.ms has no effect on what is mirrored. "
                        + "Write standby.producer.linger.ms.");
    }

    @Test
    void theMirrorGoesOnAfterTheBrokerBesideItRestarts() {
        SITES.standby.cli("bundle", "restart", "broker").assertSucceeded();

        primary.send(topic, List.of("after"));

        awaitValues(SITES.standby, mirror, List.of("after"));
        SITES.flow.awaitCaughtUp();
    }
}
