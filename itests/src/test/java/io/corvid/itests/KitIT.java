package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.ServerProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Follows docs/plugins.md word for word, on the default node. Only the ports differ, since those may be taken here. */
class KitIT {

    private static final ServerProperties PORTS = new ServerProperties();
    private static Archive archive;
    private static Program node;
    private static List<String> blocks;

    @BeforeAll
    static void start() {
        archive = Archive.unpack();
        blocks = archive.shellBlocks("plugins");
        assertThat(blocks.get(0)).isEqualTo("bin/corvid start\n");
        node = Program.start(
                Map.of(),
                archive.corvid(),
                "start",
                "--set",
                "listeners=" + PORTS.get("listeners"),
                "--set",
                "corvid.http.listener=http://127.0.0.1:0");
        Poll.eventually().until(() -> node.output().contains("Corvid is ready"));
    }

    @AfterAll
    static void stop() {
        node.kill();
    }

    private static Result shell(String script) {
        return Program.run(
                "bash",
                "-ec",
                "cd \"$0\"\n" + script.replace("127.0.0.1:9092", PORTS.address("PLAINTEXT")),
                archive.home());
    }

    private static Result follow(String beginning) {
        return shell(blocks.stream()
                .filter(block -> block.startsWith(beginning))
                .findFirst()
                .orElseThrow());
    }

    @Test
    void anAuthorizerIsWrittenBuiltInstalledConfiguredAndGivenItsOwnLibrary() throws IOException {
        Path project = archive.home().resolve("guard");
        assertThat(follow("bin/corvid plugin new authorizer").assertSucceeded().out())
                .contains("Tests run: 2, Failures: 0", "Installed com.example.guard 1.0.0");
        assertThat(project.resolve("target").toFile().list((parent, name) -> name.endsWith(".jar")))
                .containsExactly("guard.jar");

        Result tried = follow("bin/kafka-topics.sh");
        assertThat(tried.out()).contains("Created topic orders", "Authorization failed");
        assertThat(follow("bin/corvid access explain").assertSucceeded().out())
                .contains("com.example.guard", "starts with forbidden.", "topic.create");
        assertThat(follow("bin/corvid config set").assertSucceeded().out()).contains("starts with secret.");

        // The node has 3.18, in which this method gives its version.
        Path source = project.resolve("src/main/java/com/example/ForbiddenTopics.java");
        Files.writeString(
                source,
                Files.readString(source)
                        .replace(
                                "\"the topic's name starts with \" + prefix",
                                "org.apache.commons.lang3.JavaVersion.values().length + \" versions\""));
        Files.writeString(
                project.resolve("pom.xml"),
                Files.readString(project.resolve("pom.xml"))
                        .replaceFirst(
                                "<dependencies>",
                                "$0<dependency><groupId>org.apache.commons</groupId>"
                                        + "<artifactId>commons-lang3</artifactId>"
                                        + "<version>3.12.0</version></dependency>"));
        Result embedded = shell("mvn -q -f guard package; bin/corvid bundle install guard/target/guard.jar; "
                + "bin/corvid access explain bob read secret.a");
        assertThat(embedded.assertSucceeded().out()).contains("20 versions");
    }

    @Test
    @Tag("slow")
    void anAuditProviderGetsTheEventsFromBeforeItsTime() {
        assertThat(follow("bin/corvid plugin new audit-provider")
                        .assertSucceeded()
                        .out())
                .contains("Tests run: 1, Failures: 0");

        Poll.eventually()
                .untilAsserted(() -> assertThat(archive.home().resolve("data/logs/siem.jsonl"))
                        .exists()
                        .content()
                        .contains("node.start", "com.example.siem"));
    }

    @Test
    @Tag("slow")
    void aRecordPolicyKeepsRecordsOutOfItsTopic() {
        assertThat(follow("bin/corvid plugin new record-policy")
                        .assertSucceeded()
                        .out())
                .contains("Tests run: 3, Failures: 0", "Every live broker enforces traced on parcels");

        Result tried = follow("printf");
        assertThat(tried.out() + tried.err()).containsOnlyOnce("breaks the policy traced: it needs the header origin");
        assertThat(Clients.plaintext(PORTS.address("PLAINTEXT")).values("parcels"))
                .containsExactly("first");
    }

    @Test
    void nothingIsOverwritten() {
        shell("bin/corvid plugin new authorizer config").assertFailedWith("is not empty");
        shell("bin/corvid plugin new filter elsewhere").assertFailedWith("authorizer, audit-provider, record-policy");
    }
}
