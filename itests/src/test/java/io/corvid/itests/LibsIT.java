package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.libs.FileReporter;
import io.corvid.itests.libs.GateAuthorizer;
import io.corvid.itests.libs.ReversedPasswords;
import io.corvid.itests.libs.ThreadPrincipalBuilder;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.net.ssl.SSLSocket;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.ProduceResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Plain jars in {@code libs/} serve Kafka's class-valued settings, and stay off the event loops. */
class LibsIT {
    private static final Path FILES = Project.scratch("libs");
    private static final Path GATE = FILES.resolve("gate");

    private static Node node;

    @BeforeAll
    static void start() {
        Archive archive = Archive.unpack();
        TestJars.plain(FileReporter.class, archive.home().resolve("libs/plugins.jar"));
        node = new Node(new ServerProperties().mutualTls().listener("SASL", "SASL_PLAINTEXT"))
                .from(archive)
                .set("metric.reporters", FileReporter.class.getName())
                .set("test.reporter.file", FILES.resolve("metrics"))
                .set("authorizer.class.name", GateAuthorizer.class.getName())
                .set("test.gate.file", GATE)
                .set("listener.name.ssl.principal.builder.class", ThreadPrincipalBuilder.class.getName())
                .set("sasl.enabled.mechanisms", "PLAIN")
                .set(
                        "listener.name.sasl.plain.sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required;")
                .set("listener.name.sasl.plain.sasl.server.callback.handler.class", ReversedPasswords.class.getName())
                .set("queued.max.requests", 4)
                .set("num.io.threads", 2)
                .start();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void aMetricsReporterGetsMetrics() {
        assertThat(FILES.resolve("metrics")).content().contains("java.sql.Date", "connection-count");
    }

    @Test
    void aCallbackHandlerChecksPasswords() {
        String address = node.properties().address("SASL");
        Clients.sasl(address, "PLAIN", "alice", "ecila").assertServed();
        assertThatThrownBy(
                        () -> Clients.sasl(address, "PLAIN", "alice", "alice").topic())
                .hasRootCauseInstanceOf(SaslAuthenticationException.class);
    }

    @Test
    void anAuthorizerDecides() {
        node.clients().assertServed();
        assertThatThrownBy(() -> node.clients().send("forbidden", List.of("x")))
                .hasRootCauseInstanceOf(TopicAuthorizationException.class);
        assertThat(node.process().output()).doesNotContain("no authorizer");
    }

    @Test
    void aPrincipalBuilderNamesClientsFromAThreadOfItsOwn() {
        node.clients().configure(ConfigResource.Type.BROKER_LOGGER, "1", "io.corvid.broker.requests", "DEBUG");
        node.tlsClients().assertServed();
        assertThat(node.log("kafka-request.log")).contains("PRODUCE by User:corvid-principal-builder");
    }

    @Test
    void aFullRequestQueueHoldsUpNoEventLoop() throws IOException {
        String topic = node.clients().topic();
        Files.createFile(GATE);
        List<Wire> waiting = new ArrayList<>();
        try (Jmx jmx = node.jmx()) {
            for (int i = 0; i < 20; i++) {
                waiting.add(Wire.to(node, "SSL").send(List.of(Wire.produce(topic, 1, Wire.batch("x")))));
            }
            Poll.eventually()
                    .until(() -> jmx.threads().stream()
                            .anyMatch(thread ->
                                    Arrays.toString(thread.getStackTrace()).contains("ArrayBlockingQueue.put")));

            // Each loop in turn still shakes hands.
            for (int i = 0; i < 6; i++) {
                try (Wire wire = Wire.to(node, "SSL")) {
                    ((SSLSocket) wire.socket()).startHandshake();
                }
            }
        } finally {
            Files.delete(GATE);
        }
        for (Wire wire : waiting) {
            try (wire) {
                assertThat(wire.<ProduceResponse>receive().errorCounts()).containsOnlyKeys(Errors.NONE);
            }
        }
    }
}
