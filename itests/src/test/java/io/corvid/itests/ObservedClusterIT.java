package io.corvid.itests;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.Scrape;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The metrics and the console of three nodes. */
@Tag("slow")
class ObservedClusterIT {
    private static final String LAG = "kafka_consumergroup_group_lag";

    @AutoClose
    private final Cluster cluster = new Cluster(Network.NETTY);

    /** The values of the metric's series, from all of these nodes. */
    private static List<Double> across(List<Node> nodes, String metric, Map<String, ?> labels) {
        return nodes.stream()
                .flatMap(node -> Scrape.of(node).values(metric, labels).stream())
                .toList();
    }

    private static void awaitSeries(List<Node> nodes, String metric, Map<String, ?> labels, List<Double> values) {
        Poll.eventually()
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> assertThat(across(nodes, metric, labels))
                        .as(metric)
                        .containsExactlyInAnyOrderElementsOf(values));
    }

    @Test
    void eachSeriesComesFromOneNodeAndASessionWorksOnAllAlsoWhenOneIsLost() {
        cluster.nodes()
                .forEach(node ->
                        node.set("corvid.features", "broker,metrics,console").set("offsets.topic.num.partitions", 3));
        Clients clients = cluster.start().clients();
        String topic = clients.topic(3, 3, Map.of("min.insync.replicas", "3"));
        Raw.send(clients, IntStream.range(0, 30).mapToObj(i -> new ProducerRecord<>(topic, i % 3, null, new byte[1])));
        Map<TopicPartition, OffsetAndMetadata> offsets = IntStream.range(0, 3)
                .boxed()
                .collect(toMap(i -> new TopicPartition(topic, i), i -> new OffsetAndMetadata(i)));
        clients.admin(
                admin -> admin.alterConsumerGroupOffsets("readers", offsets).all());
        Map<String, String> ofTopic = Map.of("topic", topic);

        awaitSeries(cluster.nodes(), LAG, ofTopic, List.of(10.0, 9.0, 8.0));
        awaitSeries(cluster.nodes(), "kafka_partition_latest_offset", ofTopic, List.of(10.0, 10.0, 10.0));
        awaitSeries(cluster.nodes(), "corvid_cluster_broker_up", Map.of(), List.of(1.0, 1.0, 1.0));
        assertThat(cluster.node(1).process().output()).doesNotContain("/setup#");

        cluster.node(1).cliTyping(Console.PASSWORD, "user", "add", "olga").assertSucceeded();
        cluster.node(2).cli("user", "grant", "olga", "administrator").assertSucceeded();
        Console olga = Console.at(cluster.node(3)).logIn("olga");
        cluster.nodes()
                .forEach(node -> assertThat(
                                olga.on(node).get("group?name=readers").get("positions"))
                        .hasSize(3));
        // So that the others have consumers that know the lost node as a leader.
        assertThat(olga.on(cluster.node(1))
                        .call("POST messages?name=" + topic, Map.of("order", "newest"))
                        .ok()
                        .get("messages"))
                .hasSize(30);
        assertThat(olga.get("audit").get("gap").asText()).contains("corvid.peer.listener");
        olga.call("GET audit/csv").assertRefused(409, "incomplete");

        cluster.node(3).process().kill();
        List<Node> left = cluster.nodes().subList(0, 2);
        Console elsewhere = olga.on(cluster.node(1));

        awaitSeries(left, "corvid_cluster_broker_up", Map.of(), List.of(1.0, 1.0, 0.0));
        awaitSeries(left, LAG, ofTopic, List.of(10.0, 9.0, 8.0));
        awaitSeries(left, "corvid_cluster_under_min_isr_partitions", Map.of(), List.of(3.0));
        Poll.eventually()
                .untilAsserted(() -> assertThat(
                                Console.column(elsewhere.get("overview").get("concerns"), "/text"))
                        .startsWith(
                                "3 partitions have too few replicas in sync for writes: " + topic + ".",
                                "Broker 3 is down."));
        assertThat(elsewhere.get("topic?name=" + topic).at("/partitions/0/inSync"))
                .hasSize(2);
        assertThat(elsewhere
                        .call("POST messages?name=" + topic, Map.of("order", "newest"))
                        .ok()
                        .get("messages"))
                .hasSize(30);

        cluster.node(2).cli("user", "remove", "olga").assertSucceeded();
        Poll.eventually().until(() -> elsewhere.call("GET session").status() == 401);
    }
}
