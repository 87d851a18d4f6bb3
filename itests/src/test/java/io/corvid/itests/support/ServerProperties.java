package io.corvid.itests.support;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** A {@code server.properties} that stock Kafka reads too: a lone node on free loopback ports, until changed. */
public final class ServerProperties {
    private final Map<String, String> values = new TreeMap<>();
    private final Map<String, Integer> ports = new LinkedHashMap<>();
    private final Map<String, String> protocols = new LinkedHashMap<>();
    private String host = "127.0.0.1";

    public ServerProperties() {
        listener("PLAINTEXT", "PLAINTEXT");
        listener("CONTROLLER", "PLAINTEXT");
        set("process.roles", "broker,controller");
        set("node.id", 1);
        set("controller.listener.names", "CONTROLLER");
        set("inter.broker.listener.name", "PLAINTEXT");
        set("offsets.topic.replication.factor", 1);
        set("offsets.topic.num.partitions", 2);
        set("transaction.state.log.replication.factor", 1);
        set("transaction.state.log.min.isr", 1);
        set("transaction.state.log.num.partitions", 2);
        set("group.initial.rebalance.delay.ms", 0);
        set("message.max.bytes", 5 << 20);
    }

    /** For a node that runs no Kafka. */
    public static ServerProperties empty() {
        ServerProperties none = new ServerProperties();
        none.values.clear();
        return none;
    }

    public ServerProperties set(String key, Object value) {
        values.put(key, value.toString());
        return this;
    }

    public ServerProperties remove(String key) {
        values.remove(key);
        return this;
    }

    public String get(String key) {
        return values.get(key);
    }

    public ServerProperties at(String address) {
        host = address;
        return describeListeners();
    }

    public ServerProperties listener(String name, String protocol) {
        ports.put(name, Ports.free());
        protocols.put(name, protocol);
        return describeListeners();
    }

    /** The name keeps its protocol, which a broker needs in order to reach the controllers. */
    public ServerProperties withoutListener(String name) {
        ports.remove(name);
        return describeListeners();
    }

    private ServerProperties describeListeners() {
        set(
                "listeners",
                ports.keySet().stream()
                        .map(name -> name + "://" + address(name))
                        .collect(joining(",")));
        return set(
                "listener.security.protocol.map",
                protocols.entrySet().stream()
                        .map(each -> each.getKey() + ":" + each.getValue())
                        .collect(joining(",")));
    }

    /** Adds a listener named SSL that demands a client certificate. */
    public ServerProperties mutualTls() {
        values.putAll(Certificates.SERVER.settings());
        return listener("SSL", "SSL").set("ssl.client.auth", "required");
    }

    /** A controller with no other role, which is reached by mutual TLS. */
    public static ServerProperties controllerOnTls() {
        return new ServerProperties()
                .mutualTls()
                .listener("CONTROLLER", "SSL")
                .withoutListener("PLAINTEXT")
                .withoutListener("SSL")
                .set("process.roles", "controller")
                .staticQuorumOfOne();
    }

    /** A broker with no other role, for that controller. */
    public static ServerProperties brokerOnTls(ServerProperties controller) {
        return new ServerProperties()
                .mutualTls()
                .listener("CONTROLLER", "SSL")
                .withoutListener("CONTROLLER")
                .set("process.roles", "broker")
                .set("node.id", 2)
                .set("controller.quorum.voters", controller.get("controller.quorum.voters"));
    }

    public ServerProperties staticQuorumOfOne() {
        return set("controller.quorum.voters", get("node.id") + "@" + address("CONTROLLER"));
    }

    public int port(String listener) {
        return ports.get(listener);
    }

    public String address(String listener) {
        return host + ":" + port(listener);
    }

    public Path writeTo(Path file) {
        return write(values, file);
    }

    public static Path write(Map<String, ?> settings, Path file) {
        Properties properties = new Properties();
        settings.forEach((key, value) -> properties.put(key, value.toString()));
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
