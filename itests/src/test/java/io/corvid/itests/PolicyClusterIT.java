package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.plugins.picky.Picky;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Payloads;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.Wire;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Record policies on three brokers, of which one may be behind. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PolicyClusterIT {
    private static final Path PICKY = TestJars.bundle(Picky.class, Picky.BUNDLE, "1", Map.of());

    private static final Map<Node, Registry> REGISTRIES = new HashMap<>();

    private static Cluster cluster;

    /** The active controller, which no test pauses. */
    private Node here;

    private Node there;

    @BeforeAll
    static void start() {
        cluster = new Cluster(Network.NETTY);
        for (Node node : cluster.nodes()) {
            REGISTRIES.put(node, Registry.on(node.set("corvid.features", "broker,registry")));
            node.set("broker.session.timeout.ms", 300_000); // A paused broker is to count as live.
        }
        cluster.start();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @BeforeEach
    void chooseNodes() {
        int controller = cluster.clients()
                .admin(admin -> admin.describeMetadataQuorum().quorumInfo())
                .leaderId();
        here = cluster.node(controller);
        there = cluster.node(controller % 3 + 1);
    }

    /** A topic whose only replica is on that node. */
    private static String topicOn(Node node) {
        String topic = Clients.uniqueName();
        NewTopic placed = new NewTopic(topic, Map.of(0, List.of(idOf(node))));
        cluster.clients().admin(admin -> admin.createTopics(List.of(placed)).all());
        Poll.eventually().until(() -> offer(node, topic, Wire.batch("first")) == Errors.NONE);
        return topic;
    }

    private static int idOf(Node node) {
        return Integer.parseInt(node.properties().get("node.id"));
    }

    private static Errors offer(Node node, String topic, MemoryRecords batch) {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            return Errors.forCode(wire.offer(topic, batch).errorCode());
        }
    }

    private static void signal(Node node, String signal) {
        Program.run("kill", "-" + signal, node.process().pid()).assertSucceeded();
    }

    @Test
    void theCommandNamesABrokerThatLacksThePolicyOrDoesNotConfirm() {
        String topic = topicOn(there);
        cluster.nodes().stream()
                .filter(node -> node != there)
                .forEach(node -> node.cli("bundle", "install", PICKY).assertSucceeded());

        here.cli("policy", "set", topic, "picky").assertFailedWith("broker " + idOf(there) + " lacks picky");
        there.cli("bundle", "install", PICKY).assertSucceeded();
        here.cli("policy", "set", topic, "picky").assertSucceeded();
        assertThat(offer(there, topic, Wire.batch("bad"))).isEqualTo(Errors.INVALID_RECORD);

        signal(there, "STOP");
        try {
            for (int attempt = 0; attempt < 2; attempt++) {
                here.cli("policy", "unset", topic)
                        .assertFailedWith("is stored, but broker " + idOf(there) + " has not confirmed");
            }
        } finally {
            signal(there, "CONT");
        }
        here.cli("policy", "unset", topic).assertSucceeded();
        assertThat(offer(there, topic, Wire.batch("bad"))).isEqualTo(Errors.NONE);
        here.awaitEvent("policy.unset", topic, "has not confirmed");
    }

    @Test
    void aSchemaThatAnotherNodeHasJustRegisteredIsAccepted() {
        String topic = topicOn(there);
        here.cli("policy", "set", topic, "schema").assertSucceeded();

        try (Wire wire = Wire.to(there, "PLAINTEXT")) {
            for (int i = 0; i < 20; i++) {
                String schema = Payloads.AVRO.replaceFirst("\\{", "{\"doc\":\"" + i + "\",");
                int id = REGISTRIES.get(here).register(topic + "-value", schema);

                assertThat(wire.offer(topic, Payloads.batch(id, Payloads.VALID)).errorCode())
                        .isZero();
            }
        }
    }

    @Test
    void whileTheSchemasCannotBeReadAnUnknownIdIsNeitherStoredNorRefused() {
        String topic = topicOn(here);
        MemoryRecords known =
                Payloads.batch(REGISTRIES.get(here).register(topic + "-value", Payloads.AVRO), Payloads.VALID);
        MemoryRecords unknown = Payloads.batch(999_999, Payloads.VALID);
        here.cli("policy", "set", topic, "schema").assertSucceeded();
        moveSchemasTo(List.of(idOf(there)));

        signal(there, "STOP");
        try {
            assertThat(offer(here, topic, unknown).exception()).isInstanceOf(RetriableException.class);
            assertThat(offer(here, topic, known)).isEqualTo(Errors.NONE);
        } finally {
            signal(there, "CONT");
        }

        Poll.eventually().until(() -> offer(here, topic, unknown) == Errors.INVALID_RECORD);
        assertThat(cluster.clients().values(topic)).hasSize(2);
        moveSchemasTo(List.of(1, 2, 3));
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aBrokerWhoseRegistryHasStoppedBeforeItSendsProducersOn() {
        String topic = topicOn(there);
        MemoryRecords valid =
                Payloads.batch(REGISTRIES.get(there).register(topic + "-value", Payloads.AVRO), Payloads.VALID);
        here.cli("policy", "set", topic, "schema").assertSucceeded();

        Program stop = there.cliInBackground("stop");
        try (Wire wire = Wire.to(there, "PLAINTEXT")) {
            Errors answer;
            do {
                answer = Errors.forCode(wire.offer(topic, valid).errorCode());
            } while (answer == Errors.NONE || answer == Errors.NOT_ENOUGH_REPLICAS);

            assertThat(answer).isEqualTo(Errors.NOT_LEADER_OR_FOLLOWER);
        }
        stop.finish().assertSucceeded();
    }

    private static void moveSchemasTo(List<Integer> brokers) {
        cluster.clients()
                .admin(admin -> admin.alterPartitionReassignments(Map.of(
                                new TopicPartition("_schemas", 0), Optional.of(new NewPartitionReassignment(brokers))))
                        .all());
        Poll.eventually()
                .untilAsserted(
                        () -> assertThat(cluster.partitions("_schemas").get(0).isr())
                                .map(broker -> broker.id())
                                .containsExactlyInAnyOrderElementsOf(brokers));
    }
}
