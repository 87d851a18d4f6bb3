package io.corvid.itests.support;

import static java.util.stream.Collectors.joining;

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;

/** Three nodes that are each broker and controller, set up from the archive's files as docs/clusters.md says. */
public final class Cluster implements AutoCloseable {
    private final List<Node> nodes = new ArrayList<>();
    private final Properties identity = new Properties();

    public Cluster(Network network) {
        for (int id = 1; id <= 3; id++) {
            ServerProperties properties = new ServerProperties();
            Stream.of(
                            "offsets.topic.replication.factor",
                            "transaction.state.log.replication.factor",
                            "transaction.state.log.min.isr")
                    .forEach(properties::remove);
            Properties documented = new Properties();
            Path file = Archive.shared().home().resolve("config/cluster/node" + id + ".properties");
            Unchecked.run(() -> documented.load(new StringReader(Files.readString(file))));
            documented.remove("listeners"); // Its ports may be taken here.
            documented.forEach((key, value) -> properties.set((String) key, value));
            nodes.add(new Node(properties).on(network));
        }
        String controllers = nodes.stream()
                .map(node -> node.properties().get("node.id") + "@"
                        + node.properties().address("CONTROLLER"))
                .collect(joining(","));
        String printed = Program.run(Archive.shared().corvid(), "cluster", "init", controllers)
                .assertSucceeded()
                .out();
        Unchecked.run(() -> identity.load(new StringReader(printed)));
        nodes.forEach(this::enrol);
    }

    /** Adds what {@code cluster init} printed to a node's settings. */
    public Node enrol(Node node) {
        identity.forEach((key, value) -> node.set((String) key, value));
        return node;
    }

    /** A further broker with no other role, which is the caller's to start and to close. */
    public Node broker(int id) {
        return enrol(new Node(new ServerProperties().withoutListener("CONTROLLER"))
                .set("process.roles", "broker")
                .set("node.id", id));
    }

    public Cluster start() {
        nodes.forEach(node -> node.launch("--bootstrap"));
        nodes.forEach(Node::awaitReady);
        return this;
    }

    public Node node(int id) {
        return nodes.get(id - 1);
    }

    public List<Node> nodes() {
        return nodes;
    }

    public Clients clients() {
        return Clients.plaintext(nodes.stream()
                .map(node -> node.properties().address("PLAINTEXT"))
                .collect(joining(",")));
    }

    public List<TopicPartitionInfo> partitions(String topic) {
        return clients()
                .admin(admin ->
                        admin.describeTopics(List.of(topic)).topicNameValues().get(topic))
                .partitions();
    }

    /** Waits until every broker knows all replicas to be in sync. */
    public void awaitInSync(String topic) {
        Poll.eventually()
                .ignoreExceptions()
                .until(() -> nodes.stream().allMatch(node -> {
                    try (Wire wire = Wire.to(node, "PLAINTEXT")) {
                        MetadataResponse metadata =
                                wire.call(new MetadataRequest.Builder(List.of(topic), false).build());
                        return metadata.topicMetadata().iterator().next().partitionMetadata().stream()
                                .allMatch(partition -> partition.inSyncReplicaIds.size() == nodes.size());
                    }
                }));
    }

    @Override
    public void close() {
        nodes.forEach(Node::close);
    }
}
