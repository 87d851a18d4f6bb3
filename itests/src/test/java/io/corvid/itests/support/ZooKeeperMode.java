package io.corvid.itests.support;

import java.util.stream.Stream;

/** Nodes for clusters in ZooKeeper mode. */
public final class ZooKeeperMode {
    private ZooKeeperMode() {}

    public static Node server() {
        return new Node(ServerProperties.empty())
                .set("corvid.features", "zookeeper")
                .set("clientPort", Ports.free())
                .set("clientPortAddress", "127.0.0.1");
    }

    public static String address(Node server) {
        return "localhost:" + server.properties().get("clientPort");
    }

    /** Its file is one that stock Kafka 3.9 reads too. */
    public static Node broker(int id, Node zooKeeper) {
        ServerProperties properties = new ServerProperties().withoutListener("CONTROLLER");
        Stream.of("process.roles", "node.id", "controller.listener.names").forEach(properties::remove);
        return new Node(properties)
                .set("corvid.features", "broker-zk")
                .set("broker.id", id)
                .set("zookeeper.connect", address(zooKeeper));
    }
}
