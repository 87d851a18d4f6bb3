package io.corvid.itests.bench;

import static java.util.stream.Collectors.joining;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Server;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.File;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.security.plain.PlainLoginModule;

/** One side's nodes. Each has a listener with mutual TLS, and one with a password over TLS. */
final class Rig implements AutoCloseable {
    private static final String PASSWORD = "bench-password";

    final Side side;
    final List<Server> servers;

    /** Returns when every node answers. */
    Rig(Side side, int nodes) {
        this.side = side;
        List<ServerProperties> all =
                IntStream.rangeClosed(1, nodes).mapToObj(Rig::properties).toList();
        String voters = all.stream()
                .map(node -> node.get("node.id") + "@" + node.address("CONTROLLER"))
                .collect(joining(","));
        String clusterId = Uuid.randomUuid().toString();
        servers = all.stream()
                .map(node -> side.launch(node.set("controller.quorum.voters", voters), clusterId))
                .toList();
        servers.forEach(server -> Wire.awaitServing(server, "SSL"));
    }

    private static ServerProperties properties(int id) {
        return new ServerProperties()
                .mutualTls()
                .listener("SASL_SSL", "SASL_SSL")
                .withoutListener("PLAINTEXT")
                .set("node.id", id)
                .set("inter.broker.listener.name", "SSL")
                .set("sasl.enabled.mechanisms", "PLAIN")
                .set(
                        "listener.name.sasl_ssl.plain.sasl.jaas.config",
                        "%s required user_client=\"%s\";".formatted(PlainLoginModule.class.getName(), PASSWORD))
                .set("super.users", "User:CN=broker;User:ANONYMOUS")
                .set("log.dirs", Project.scratch("bench"))
                // At 0, Kafka would look for logs to delete every millisecond, and that would be measured too.
                .set("log.segment.delete.delay.ms", 100)
                .set("log.retention.check.interval.ms", 1000)
                .set("log.initial.task.delay.ms", 0);
    }

    /** The clients are no super users, so ACLs decide. */
    Rig admitClients() {
        Poll.eventually()
                .until(() -> operator()
                                .admin(admin -> admin.describeCluster().nodes())
                                .size()
                        == servers.size());
        for (String principal : List.of("User:CN=client", "User:client")) {
            operator().grant(User.acl(principal, AclPermissionType.ALLOW, AclOperation.ALL, "*"));
        }
        return this;
    }

    Clients operator() {
        return Clients.tls(first().properties().address("SSL"), Certificates.SERVER);
    }

    Clients byCertificate() {
        return first().tlsClients();
    }

    Clients byPassword() {
        return Clients.sasl(first().properties().address("SASL_SSL"), "PLAIN", "client", PASSWORD)
                .with("security.protocol", "SASL_SSL")
                .with("ssl.truststore.type", "PEM")
                .with(
                        "ssl.truststore.location",
                        Certificates.AUTHORITY.certificateFile().toString());
    }

    Server first() {
        return servers.get(0);
    }

    /** Runs the work on a new topic, with a replica on every node. */
    void withTopic(int partitions, Map<String, String> settings, Consumer<String> work) {
        String topic = operator().topic(partitions, servers.size(), settings);
        work.accept(topic);
        // Writing to fresh page cache costs more than to reused, so each side frees its own before the next one's turn.
        operator().admin(admin -> admin.deleteTopics(List.of(topic)).all());
        Poll.eventually()
                .until(() -> servers.stream()
                        .allMatch(server -> folders(server, topic).isEmpty()));
    }

    /** By how many bytes the node that holds most of a topic is ahead of the one that holds least. */
    long replicaLag(String topic) {
        LongSummaryStatistics sizes = servers.stream()
                .mapToLong(server -> folders(server, topic).stream()
                        .flatMap(folder -> Stream.of(folder.listFiles((parent, name) -> name.endsWith(".log"))))
                        .mapToLong(File::length)
                        .sum())
                .summaryStatistics();
        return sizes.getMax() - sizes.getMin();
    }

    private static List<File> folders(Server server, String topic) {
        File storage = new File(server.properties().get("log.dirs"));
        return List.of(storage.listFiles((parent, name) -> name.startsWith(topic + "-")));
    }

    /** What the work costs all nodes together. */
    Cost costOf(Runnable work) {
        List<CpuMeter> meters = servers.stream()
                .map(server -> new CpuMeter(server.process().pid()))
                .toList();
        long start = System.nanoTime();
        work.run();
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Cost(seconds, meters.stream().mapToDouble(CpuMeter::seconds).sum());
    }

    /** Time by the clock, and of the nodes' CPU. */
    record Cost(double seconds, double cpuSeconds) {}

    double megabytesOfEach() {
        return servers.stream()
                .mapToDouble(server -> server.process().memory() / 1e6)
                .average()
                .orElseThrow();
    }

    @Override
    public void close() {
        servers.forEach(Server::close);
    }
}
