package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Connect;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Pipeline;
import io.corvid.itests.support.ServerProperties;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Whatever becomes of Connect, the broker beside it serves, and the worker returns when it can. */
@Tag("slow")
class ConnectFailuresIT {
    private final Node node =
            new Node().set("corvid.features", "broker,acl,connect").set("allow.everyone.if.no.acl.found", true);
    private final Connect connect = Connect.on(node);

    @AfterEach
    void stop() {
        node.close();
    }

    private void assertOnlyConnectFails(String... status) {
        node.awaitStatus(status);
        node.clients().assertServed();
        assertThat(node.http("/health/ready").statusCode()).isEqualTo(503);
    }

    @Test
    void aWorkerThatCannotStartSaysWhyAndKeepsTrying() throws IOException {
        Path file = Connect.workerFile(node, Map.of("value.converter", "com.example.Absent"));
        int port = URI.create(connect.api().url()).getPort();
        try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            node.launch();
            assertOnlyConnectFails("com.example.Absent", "corvid.connect.config");

            ServerProperties.write(Map.of(), file);
            assertOnlyConnectFails("" + taken.getLocalPort(), "corvid.connect.listener");
        }
        connect.awaitHealth();

        node.cli("config", "set", "corvid.connect.config=" + file + ".absent")
                .assertFailedWith(file + ".absent", "rolled back");
        connect.awaitHealth();
    }

    @Test
    void whatEndsAStockWorkersProcessEndsOnlyTheWorker() {
        node.set("corvid.features", "broker,acl").start();
        node.clients().create("corvid-connect-offsets");
        node.cli("feature", "install", "connect").assertFailedWith("cleanup.policy=compact", "rolled back");

        node.stop().set("corvid.features", "broker,acl,connect").launch();
        assertOnlyConnectFails("corvid-connect-offsets", "cleanup.policy=compact");
        node.clients().configure(ConfigResource.Type.TOPIC, "corvid-connect-offsets", "cleanup.policy", "compact");
        connect.awaitHealth();

        Pipeline lines =
                Pipeline.through(node.clients().topic()).startOn(connect).write("fatal");
        assertThat(connect.awaitTask(lines.sinkName(), "FAILED").get("trace").asText())
                .contains("may not end the node's process");
        node.clients().assertServed();
    }

    @Test
    void onAListenerWithNoLoginAConnectorIsStillNotTheNode() {
        node.start();
        Pipeline settings = Pipeline.through("__corvid_connect_configs_corvid-connect");
        connect.create("reader", settings.sink());
        connect.create("writer", settings.write("forged").source());
        for (String name : new String[] {"reader", "writer"}) {
            assertThat(connect.awaitTask(name, "FAILED").get("trace").asText()).contains("TopicAuthorizationException");
        }
        assertThat(settings.output()).isEmptyFile();
    }

    @Test
    void aWorkerWhoseOwnConverterIsReplacedStartsAnew() {
        String secret = node.encrypt("a secret of the whole worker's");
        Connect.workerFile(
                node,
                Map.of(
                        "value.converter",
                        "io.corvid.serde.encrypted.EncryptedConverter",
                        "value.converter.corvid.encryption.delegate",
                        Pipeline.STRINGS,
                        "value.converter.corvid.encryption.secret",
                        secret));
        node.start();
        Pipeline given = Pipeline.through(node.clients().topic());
        Pipeline lines = new Pipeline(given.topic(), given.input(), given.output(), Map.of());
        lines.startOn(connect).write("first salary").await("first salary");

        node.cli("bundle", "install", Archive.shared().bundle("serde-encrypted"))
                .assertSucceeded();
        lines.write("second salary").await("first salary", "second salary");
        node.assertHasNoTraceOf("salary", "the whole worker's");
    }
}
