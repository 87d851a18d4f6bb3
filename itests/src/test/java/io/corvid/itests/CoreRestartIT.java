package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.plugins.client.ClientPlugin;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.Wire;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The broker core and the bundles under it are replaced inside one JVM, and nothing is left behind. */
class CoreRestartIT {

    private static Node node;

    /** What must not grow. */
    private record Footprint(
            Map<String, Long> threads, Set<String> beans, long classLoaders, long brokers, Set<String> ports) {}

    @BeforeAll
    static void start() {
        String module = "org.apache.kafka.common.security.";
        node = new Node(new ServerProperties().mutualTls().listener("SASL", "SASL_PLAINTEXT"))
                .set("corvid.features", "broker,acl,restricted,audit-log,audit-topic")
                .set("allow.everyone.if.no.acl.found", true)
                .set("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256")
                .set(
                        "listener.name.sasl.plain.sasl.jaas.config",
                        module + "plain.PlainLoginModule required user_alice=\"alice-secret\";")
                .set("listener.name.sasl.scram-sha-256.sasl.jaas.config", module + "scram.ScramLoginModule required;")
                .withEnvironment("KAFKA_OPTS", "-XX:SoftRefLRUPolicyMSPerMB=0")
                .start();
        ScramCredentialInfo scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096);
        node.clients()
                .admin(admin -> admin.alterUserScramCredentials(
                                List.of(new UserScramCredentialUpsertion("bob", scram, "bob-secret")))
                        .all());
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static Footprint footprint() {
        try (Jmx jmx = node.jmx()) {
            Map<String, Long> threads = jmx.threads().stream()
                    .map(thread -> thread.getThreadName().replaceAll("\\d+", "N"))
                    // The JDK's come and go with JMX calls, and Kafka's pools start theirs on demand.
                    .filter(name -> !name.matches("(RMI|JMX|corvid-health|corvid-audit-callback|corvid-metadata-watch|"
                            + "kafka-scheduler|executor-|corvid-request-queue).*"))
                    .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()));
            Set<String> beans = jmx.names("*:*");
            // These count requests, errors and clients, and appear as those first occur.
            beans.removeIf(name -> name.matches(".*(RequestMetrics|clientSoftwareName|cipher=|node-metrics).*"));
            return new Footprint(
                    threads,
                    beans,
                    jmx.instances(Jmx.BUNDLE_LOADER),
                    jmx.instances("kafka.server.BrokerServer"),
                    node.process().listeningPorts());
        }
    }

    private static void useEverything(String topic) {
        List<String> values = Clients.numbered(5, 100);
        for (String codec : List.of("gzip", "snappy", "lz4", "zstd")) {
            node.tlsClients().with("compression.type", codec).send(topic, values);
        }
        String sasl = node.properties().address("SASL");
        Clients.sasl(sasl, "PLAIN", "alice", "alice-secret").send(topic, values);
        assertThat(Clients.sasl(sasl, "SCRAM-SHA-256", "bob", "bob-secret").values(topic))
                .endsWith(values.toArray(String[]::new));
    }

    private static void assertLeavesNothing(int times, Object... command) {
        String topic = node.clients().topic();
        Runnable cycle = () -> {
            node.cli(command).assertSucceeded();
            useEverything(topic);
        };
        cycle.run();
        Footprint first = Poll.eventually()
                .until(
                        CoreRestartIT::footprint,
                        footprint -> footprint.brokers() == 1 && footprint.equals(footprint()));

        IntStream.range(0, times).forEach(i -> cycle.run());

        Poll.eventually().atMost(Duration.ofSeconds(40)).untilAsserted(() -> {
            Footprint now = footprint();
            assertThat(now.brokers()).isOne();
            assertThat(now.classLoaders()).isLessThanOrEqualTo(first.classLoaders());
            assertThat(now.ports()).isEqualTo(first.ports());
            assertThat(first.beans()).containsAll(now.beans());
            now.threads()
                    .forEach((name, count) -> assertThat(count)
                            .as(name)
                            .isLessThanOrEqualTo(first.threads().getOrDefault(name, 0L)));
        });
        assertThat(node.clients().values(topic)).hasSize(25 * (times + 1));
    }

    @Test
    void restartsLeaveNothing() {
        assertLeavesNothing(2, "bundle", "restart", "broker");
    }

    @Test
    @Tag("slow")
    void twentyRestartsLeaveNothing() {
        assertLeavesNothing(20, "bundle", "restart", "broker");
    }

    @Test
    @Tag("slow")
    void twentyNewBrokerBundlesLeaveNothing() {
        assertLeavesNothing(20, "bundle", "install", Archive.shared().bundle("broker"));
    }

    @Test
    @Tag("slow")
    void replacingTheRuntimeLeavesNothing() {
        assertLeavesNothing(2, "bundle", "install", Archive.shared().bundle("kafka-runtime"));
    }

    @Test
    @Tag("slow")
    void fiveNewRuntimesLeaveNothing() {
        assertLeavesNothing(5, "bundle", "install", Archive.shared().bundle("kafka-runtime"));
    }

    @Test
    @Tag("slow")
    void gaugesDescribeTheNewBroker() {
        node.cli("bundle", "restart", "broker").assertSucceeded();
        try (Jmx jmx = node.jmx()) {
            String partitions = "kafka.server:type=ReplicaManager,name=PartitionCount";
            double before = jmx.sum(partitions, "Value");
            node.clients().topic();

            assertThat(jmx.sum(partitions, "Value")).isEqualTo(before + 1);
            assertThat(jmx.sum("kafka.server:type=KafkaServer,name=BrokerState", "Value"))
                    .as("running")
                    .isEqualTo(3);
        }
    }

    @Test
    @Tag("slow")
    void nativeLibrariesLoadAgainUnderAConnectedClient() {
        String topic = node.clients().topic();
        useEverything(node.clients().topic());
        SteadyLoad load = new SteadyLoad(node.tlsClients().with("compression.type", "zstd"), topic);

        for (String bundle : List.of("netty", "kafka-runtime", "broker")) {
            load.awaitProgress();
            node.cli("bundle", "install", Archive.shared().bundle(bundle)).assertSucceeded();
            useEverything(node.clients().topic());
        }

        load.awaitProgress();
        load.assertNothingLostOrRepeated();
        assertThat(node.cli("status").assertSucceeded().out()).contains("netty, epoll, BoringSSL");
        assertThat(node.http("/health/ready").statusCode()).isEqualTo(200);
    }

    @Test
    void aBrokerBundleThatDoesNotResolveDisturbsNoClient() {
        Path future = TestJars.edited(
                Archive.shared().bundle("broker"), Map.of("Import-Package", "kafka.server;version=\"[5,6)\""));
        try (Wire wire = Wire.to(node, "SSL")) {
            assertThat(wire.isServed()).isTrue();
            node.cli("bundle", "install", future).assertFailedWith("package kafka.server in version [5.0.0,6.0.0)");
            assertThat(wire.isServed()).isTrue();
        }
    }

    @Test
    @Tag("slow")
    void aBrokerBundleThatDoesNotStartIsRolledBack() {
        Path broken = TestJars.edited(
                Archive.shared().bundle("broker"),
                Map.of(
                        "Bundle-Version",
                        "99",
                        "Import-Package",
                        "io.corvid.api.health,io.corvid.api.node,io.corvid.kafka,org.slf4j"));

        node.cli("bundle", "install", broken).assertFailedWith("rolled back");

        assertThat(node.bundle("io.corvid.broker").get("version").asText()).isEqualTo(Project.VERSION);
        node.tlsClients().assertServed();
    }

    @Test
    void aClientInsideAPluginFindsItsClassesOnAnUnrelatedThread() {
        String topic = node.clients().topic();
        node.cli("bundle", "install", TestJars.bundle(ClientPlugin.class, "com.example.client", "1", Map.of()))
                .assertSucceeded();
        try {
            assertThat(node.cli("shout", node.properties().address("SASL"), topic, "before")
                            .assertSucceeded()
                            .out())
                    .contains("loader restored: true");
            node.cli("bundle", "restart", "kafka-runtime").assertSucceeded();
            node.cli("shout", node.properties().address("SASL"), topic, "after").assertSucceeded();

            assertThat(node.clients().values(topic)).containsExactly("BEFORE", "AFTER");
            // audit-topic needs Kafka's classes too, and would keep them there.
            node.cli("feature", "uninstall", "audit-topic").assertSucceeded();
            node.cli("feature", "uninstall", "broker").assertFailedWith("com.example.client does not resolve");
        } finally {
            node.cli("bundle", "uninstall", "client").assertSucceeded();
            node.cli("feature", "install", "audit-topic").assertSucceeded();
        }
    }
}
