package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Listing;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.SharedNodes;
import io.corvid.itests.support.StockKafka;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input stops the start with one message, and leaves Kafka's directories as they were. */
class RefusedStartIT {
    private final Path storage = Project.scratch("storage");
    private final Node node = new Node().set("log.dirs", storage);

    @AfterEach
    void stop() {
        node.close();
    }

    private void assertRefused(String... message) {
        String before = Listing.of(storage);

        Result result = node.startAndFail();

        assertThat(result.assertFailedWith(message).err().lines()).hasSize(1);
        assertThat(Listing.of(storage)).isEqualTo(before);
    }

    private void formatWithStock(String clusterId) {
        new StockKafka(
                        StockKafka.CURRENT,
                        new ServerProperties().staticQuorumOfOne().set("log.dirs", storage))
                .format(clusterId);
        node.properties().staticQuorumOfOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAINTEXT", "CONTROLLER", "HTTP"})
    @Tag("slow")
    void aPortInUse(String listener) throws IOException {
        int port = listener.equals("HTTP") ? node.httpPort() : node.properties().port(listener);
        try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertRefused("127.0.0.1:" + taken.getLocalPort(), "already in use", "listener");
        }
    }

    @Test
    void aMisspeltKey() {
        node.set("corvid.http.listner", "http://127.0.0.1:1");
        assertRefused("corvid.http.listner", "Did you mean corvid.http.listener?");
    }

    @Test
    @Tag("slow")
    void anUnknownFeature() {
        node.set("corvid.features", "broker,teleport");
        assertRefused("no feature \"teleport\"");
    }

    @Test
    @Tag("slow")
    void aKeystoreThatIsMissingOrHasAnotherPassword() {
        node.properties().mutualTls().set("ssl.keystore.password", "wrong-password");
        assertRefused("listener SSL", "ssl.keystore.location", "password was incorrect");
        assertThat(node.log("server.log") + node.process().output()).doesNotContain("wrong-password");

        node.set("ssl.keystore.location", "/no/such/keystore.p12");
        assertRefused("ssl.keystore.location /no/such/keystore.p12 is missing");
    }

    @Test
    @Tag("slow")
    void anAuthorizerThatIsNotThere() {
        node.set("authorizer.class.name", "com.acme.Authorizer");
        assertRefused("authorizer.class.name", "com.acme.Authorizer", "libs/");
    }

    @Test
    void advertisingEveryInterface() {
        node.set("advertised.listeners", "PLAINTEXT://0.0.0.0:9092");
        assertRefused("advertised.listeners");
    }

    @Test
    void aMissingFile() {
        node.launch(storage.resolve("absent.properties"))
                .process()
                .finish()
                .assertFailedWith("absent.properties does not exist");
    }

    @Test
    void aDataDirectoryThatAnotherNodeUses() {
        Node running = SharedNodes.standard(Network.NETTY);
        node.withData(running.data());
        assertRefused(running.data().toString(), "locked");
        running.cli("status").assertSucceeded();
    }

    @Test
    @Tag("slow")
    void aLogDirectoryThatAnotherNodeUses() {
        Node running = SharedNodes.standard(Network.NETTY);
        node.set("log.dirs", running.data().resolve("kafka"));
        assertRefused("locked by another process");
        running.clients().assertServed();
    }

    @Test
    void storageOfAnotherClusterOrNode() {
        String stored = Uuid.randomUuid().toString();
        formatWithStock(stored);

        node.set("corvid.cluster.id", Uuid.randomUuid());
        assertRefused("belongs to cluster " + stored, "corvid.cluster.id");

        node.set("corvid.cluster.id", stored).set("node.id", 2).properties().staticQuorumOfOne();
        assertRefused("node id 1", "node.id");
    }

    @Test
    @Tag("slow")
    void storageOfAnotherClusterThanTheControllers() {
        formatWithStock(Uuid.randomUuid().toString());
        String controller = SharedNodes.standard(Network.NETTY).properties().address("CONTROLLER");
        node.properties()
                .withoutListener("CONTROLLER")
                .remove("controller.quorum.voters")
                .set("process.roles", "broker")
                .set("controller.quorum.bootstrap.servers", controller);

        assertRefused("the controller at " + controller + " is of another cluster");
    }

    @Test
    @Tag("slow")
    void emptyStorageOfAControllerWithPeers() {
        node.set(
                "controller.quorum.voters",
                "1@" + node.properties().address("CONTROLLER") + ",2@127.0.0.1:" + Ports.free());
        assertRefused("is not formatted", "--bootstrap", "--join");
    }

    @Test
    void tooOldAJava() throws IOException {
        Path java =
                Files.createDirectories(Project.scratch("jdk").resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"1.8.0_402\"' >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

        node.withEnvironment("JAVA_HOME", java.getParent().getParent().toString());
        assertRefused("Java 17 or later", "1.8.0_402");

        node.withEnvironment("JAVA_HOME", "/no/such/jdk");
        assertRefused("/no/such/jdk", "JAVA_HOME");
    }
}
