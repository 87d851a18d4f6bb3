package io.corvid.itests.chaos;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;

/** One of the three machines, with a disk and an address of its own, which runs Corvid or stock Kafka. */
abstract class Host {
    static final String PRINCIPAL = "User:CN=node";

    final int id;
    final Disk disk = new Disk();
    final Certificates certificates;
    final ServerProperties properties;

    Host(int id) {
        this.id = id;
        certificates = Certificates.AUTHORITY.issue("node", Lan.address(id));
        properties = new ServerProperties()
                .at(Lan.address(id))
                .mutualTls()
                .listener("CONTROLLER", "SSL")
                .withoutListener("PLAINTEXT")
                .set("node.id", id)
                .set("inter.broker.listener.name", "SSL")
                .set("log.dirs", disk.kafka())
                .set("super.users", PRINCIPAL + ";" + Testbed.OPERATOR.principal())
                .set("auto.create.topics.enable", false)
                .set("default.replication.factor", 3)
                .set("min.insync.replicas", 2)
                .set("offsets.topic.replication.factor", 3)
                .set("transaction.state.log.replication.factor", 3)
                .set("transaction.state.log.min.isr", 2)
                .set("log.segment.bytes", 1 << 20)
                .set("log.segment.delete.delay.ms", 1000);
        certificates.settings().forEach(properties::set);
    }

    abstract void format(String clusterId);

    /** Starts the process through this command, and does not wait. */
    abstract void launchThrough(List<?> wrapper);

    /** Whether every part of the node serves. */
    abstract boolean isReady();

    /** Stops it as an operator would, when the cluster can bear that. */
    abstract void stopInTurn();

    abstract Program process();

    /** Three nodes share the cores, so neither kind gets the optimizing compiler. */
    void launch(List<String> environment) {
        launchThrough(List.of(Lan.on(id), "env", "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1", environment));
    }

    void launch() {
        launch(List.of());
    }

    String address() {
        return Lan.address(id);
    }

    /** Whether its own view is that every replica of these topics is in sync. */
    boolean seesInSync(List<String> topics) {
        try (Socket socket =
                Testbed.OPERATOR.certificates().context().getSocketFactory().createSocket()) {
            socket.connect(new InetSocketAddress(address(), properties.port("SSL")), 1000);
            MetadataResponse metadata = new Wire(socket).call(new MetadataRequest.Builder(topics, false).build());
            return metadata.errors().isEmpty()
                    && metadata.topicMetadata().stream()
                            .flatMap(topic -> topic.partitionMetadata().stream())
                            .allMatch(partition -> partition.inSyncReplicaIds.size() == partition.replicaIds.size());
        } catch (IOException | IllegalStateException down) {
            return false;
        }
    }

    @Override
    public String toString() {
        return "node " + id;
    }
}
