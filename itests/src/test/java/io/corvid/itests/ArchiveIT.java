package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Listing;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.ServerProperties;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The archive runs from anywhere, as its user finds it. */
class ArchiveIT {

    @Test
    void itHoldsOneFolderWithTheLicences() {
        assertThat(Program.run("tar", "-tzf", Archive.FILE).out().lines())
                .allMatch(name -> name.startsWith("corvid-" + Project.VERSION + "/"));
        Path home = Archive.shared().home();
        assertThat(home.toFile().list())
                .contains("bin", "bundles", "clients", "config", "docs", "features", "libs", "plugins", "NOTICE");
        assertThat(home.resolve("LICENSE")).content().contains("Apache License", "Version 2.0");
        assertThat(home.resolve("THIRD-PARTY.txt"))
                .content()
                .contains("kafka_2.13", "netty-handler", "felix.framework", "zstd-jni", "picocli");
    }

    @Test
    void theDefaultNodeRunsThroughALinkFromAReadOnlyPathWithSpaces() throws IOException {
        Archive archive = Archive.unpackIn(Project.scratch("install").resolve("Program Files (Кафка)"));
        Path link = Files.createSymbolicLink(Project.scratch("bin").resolve("corvid"), archive.corvid());
        Path data = Project.scratch("data").resolve("my data");
        ServerProperties ports = new ServerProperties();
        Program.run("chmod", "-R", "a-w", archive.home()).assertSucceeded();
        String untouched = Listing.of(archive.home());
        Registry registry = new Registry("http://127.0.0.1:" + Ports.free());
        // Only the ports differ from a start with no options: the default ones may be taken here.
        Program node = Program.start(
                Map.of("LC_ALL", "C"),
                link,
                List.of("start", "--data", data),
                List.of(
                        "--set",
                        "listeners=" + ports.get("listeners"),
                        "--set",
                        "corvid.http.listener=http://127.0.0.1:0",
                        "--set",
                        "corvid.registry.listener=" + registry.url()));
        try {
            Poll.eventually().until(() -> node.output().contains("Corvid is ready") || !node.isAlive());
            assertThat(node.output()).contains("Corvid is ready").doesNotContain("WARN");
            List<String> server = List.of("--bootstrap-server", ports.address("PLAINTEXT"), "--topic", "hello");

            Program.start(Map.of(), archive.home().resolve("bin/kafka-console-producer.sh"), server)
                    .type("first\n")
                    .finish()
                    .assertSucceeded();

            assertThat(archive.tool("console-consumer", server, "--from-beginning", "--max-messages", 1)
                            .out())
                    .endsWith("first\n");
            assertThat(registry.register("hello-value", "\"string\"")).isOne();
            assertThat(Files.getPosixFilePermissions(data.resolve("run")))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
            assertThat(node.terminate().err()).isEmpty();
            assertThat(data.resolve("kafka/.kafka_cleanshutdown")).exists();
            assertThat(Listing.of(archive.home())).isEqualTo(untouched);
        } finally {
            node.kill();
            Program.run("chmod", "-R", "u+w", archive.home());
        }
    }

    @Test
    void itRunsOnJava25WithTheUsersOptionsAndCompressesItsLogs() {
        String java25 = System.getenv("JAVA_25_HOME");
        assertThat(java25).as("JAVA_25_HOME, which itests/run sets").isNotNull();
        try (Node node = new Node(new ServerProperties().mutualTls())
                        .withEnvironment("JAVA_HOME", java25)
                        .withEnvironment("KAFKA_HEAP_OPTS", "-Xmx333M")
                        .withEnvironment("KAFKA_OPTS", "-Dcorvid.logs.size=50KB -Dpattern=*")
                        .start();
                Jmx jmx = node.jmx()) {
            node.tlsClients().with("compression.type", "zstd").assertServed();
            node.cli("bundle", "restart", "kafka-runtime").assertSucceeded();
            node.tlsClients().with("compression.type", "lz4").assertServed();

            assertThat(jmx.runtime().getSpecVersion()).isEqualTo("25");
            assertThat(jmx.runtime().getInputArguments()).contains("-Xmx333M", "-Dpattern=*");
            assertThat(node.process().output())
                    .contains("netty, epoll, BoringSSL")
                    .doesNotContain("WARNING");
            Poll.eventually()
                    .untilAsserted(
                            () -> Program.run("gzip", "--test", node.data().resolve("logs/server.log.1.gz"))
                                    .assertSucceeded());
        }
    }

    @Test
    @Tag("slow")
    void stopReachesItsOwnNodeAlsoUnderAVeryLongPath() {
        Path deep = Project.scratch("install").resolve(("d".repeat(200) + "/").repeat(15));
        Archive far = Archive.unpackIn(deep);
        try (Node near = new Node().set("corvid.features", "").start();
                Node distant = new Node()
                        .from(far)
                        .withData(far.home().resolve("data"))
                        .start()) {
            distant.clients().assertServed();

            Program.run(far.corvid(), "stop").assertSucceeded();
            distant.process().finish().assertSucceeded();
            near.cli("status").assertSucceeded();

            distant.start();
            near.stop();
            distant.cli("status").assertSucceeded();
        }
    }

    @Test
    @Tag("slow")
    void aFileSavedOnWindowsReadsLikeACleanOne() throws IOException {
        try (Node node = new Node().set("Corvid.Network", "Kafka").set("num.partitions", 3)) {
            Path file = node.properties().writeTo(Project.scratch("windows").resolve("server.properties"));
            String settings = Files.readString(file).replaceAll("(?m)^#.*\n", "");
            Files.writeString(file, "\uFEFF" + (settings + "# Настройки брокера\n").replace("\n", " \t\r\n"));

            node.launch(file).awaitReady();

            node.clients().send("made-on-demand", List.of("x"));
            assertThat(node.clients()
                            .admin(admin -> admin.describeTopics(List.of("made-on-demand"))
                                    .allTopicNames())
                            .get("made-on-demand")
                            .partitions())
                    .hasSize(3);
            assertThat(node.process().output()).doesNotContain("netty");
        }
    }

    @Test
    void everyToolNamesAClassThatIsThere() throws IOException {
        Path home = Archive.shared().home();
        List<URL> jars = new ArrayList<>();
        for (File jar : home.resolve("tools").toFile().listFiles()) {
            jars.add(jar.toURI().toURL());
        }
        try (URLClassLoader tools = new URLClassLoader(jars.toArray(URL[]::new), null)) {
            File[] scripts =
                    home.resolve("bin").toFile().listFiles((parent, name) -> name.matches("kafka-(?!run-class).*"));
            assertThat(scripts).hasSizeGreaterThan(30).allSatisfy(script -> {
                String className = Files.readString(script.toPath()).replaceAll("(?s).*sh\" (\\S+) .*", "$1");
                assertThat(tools.getResource(className.replace('.', '/') + ".class"))
                        .as(className)
                        .isNotNull();
                assertThat(script.canExecute()).isTrue();
            });
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "start",
                "stop",
                "status",
                "config set",
                "bundle install",
                "feature list",
                "cluster init",
                "access apply",
                "audit search",
                "plugin new"
            })
    void helpNeedsNoNodeAndListsTheDataOption(String command) {
        Result help = Program.run(Archive.shared().corvid(), List.of(command.split(" ")), "--help");
        assertThat(help.assertSucceeded().out()).contains("Usage: corvid " + command, "--data");
    }

    @Test
    void mistakesOnTheCommandLineAreExplained() {
        Path corvid = Archive.shared().corvid();
        Program.run(corvid).assertFailedWith("--help");
        Program.run(corvid, "stauts").assertFailedWith("stauts", "--help");
        Program.run(corvid, "bundle", "install").assertFailedWith("JAR");
        Program.run(corvid, "start", "--bootstrap", "--join").assertFailedWith("not both");
        Program.run(corvid, "cluster", "init", "kafka1:9093").assertFailedWith("ID@HOST:PORT");
        Program.run(corvid, "stop", "--data", Project.scratch("empty")).assertFailedWith("No node is running");
    }
}
