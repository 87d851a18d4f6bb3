package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.plugins.greeter.Greeter;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.TestJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a node says of a new file or release before it takes it. */
class ReloadIT {
    @Test
    void aNodeTellsWhatNeedsARestartAndAppliesTheRest() throws IOException {
        try (Node node = new Node().start()) {
            node.cli("bundle", "install", TestJars.bundle(Greeter.class, "com.example.greeter", "1", Map.of()))
                    .assertSucceeded();
            assertThat(node.cli("config", "diff", node.configFile()).out())
                    .isEqualTo("The node runs with these settings.\n");
            node.set("corvid.system.id", "billing")
                    .set("corvid.features", "broker,audit-log")
                    .set("corvid.network", "kafka")
                    .set("num.io.threads", 3);
            String file = Files.readString(node.properties().writeTo(node.configFile()));

            assertThat(node.cliTyping(file, "config", "diff", "-", "--json")
                            .out()
                            .strip())
                    .isEqualTo("{\"live\":[\"corvid.features\",\"corvid.system.id\"],"
                            + "\"restart\":[\"corvid.network\",\"num.io.threads\"]}");
            node.cliTyping(file, "start", "--check", "--config", "-").assertSucceeded();
            assertThat(node.cli("config", "reload").assertSucceeded().out())
                    .contains("corvid.system.id has changed", "corvid.network changes when the node starts again");

            assertThat(node.cli("status").assertSucceeded().out())
                    .contains("audit-log", "(netty")
                    .doesNotContain("Override");
            node.awaitEvent("config.alter", "corvid.system.id", "billing");
            node.set("corvid.sytem.id", "x").properties().writeTo(node.configFile());
            node.cli("config", "reload").assertFailedWith("Did you mean corvid.system.id");
            node.cli("start", "--check", "--config", node.configFile())
                    .assertFailedWith("Did you mean corvid.system.id");
        }
    }

    @Test
    @Tag("slow")
    void aReleaseInWhichAnInstalledPluginWouldNotResolveSaysSoBesideTheRunningNode() throws IOException {
        Archive later = Archive.unpack();
        Files.delete(later.bundle("users"));
        Path feature = later.home().resolve("features/broker.bndrun");
        Files.writeString(feature, Files.readString(feature).replaceAll("(?m)^.*io.corvid.users;version.*\\n", ""));
        try (Node node = new Node().start()) {
            node.cli(
                            "bundle",
                            "install",
                            TestJars.bundle(
                                    Greeter.class,
                                    "com.example.needy",
                                    "1",
                                    Map.of("Import-Package", "io.corvid.users.accounts,*")))
                    .assertSucceeded();

            Program.run(later.corvid(), "start", "--check", "--config", node.configFile(), "--data", node.data())
                    .assertFailedWith("com.example.needy does not resolve", "io.corvid.users.accounts");

            assertThat(node.events("--type", "node.*")).hasSize(1);
            node.cli("status").assertSucceeded();
        }
    }
}
