package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.plugins.greeter.Greeter;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.TestJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What commands change outlives the process and the release. */
class LastingChangesIT {
    private static final String GREETER = "com.example.greeter";
    private static final String HTTP = "io.corvid.http";

    private static Path httpVersion(String version) {
        return TestJars.edited(Archive.shared().bundle("http"), Map.of("Bundle-Version", version));
    }

    @Test
    @Tag("slow")
    void installedBundlesOutliveRestartsAndUpgradesButYieldToANewerBuiltInOne() throws IOException {
        try (Node node = new Node().set("corvid.features", "").start()) {
            Path jar = BundlesIT.greeter("1.0.0");
            node.cli("bundle", "install", jar).assertSucceeded();
            node.cli("bundle", "install", httpVersion("90.0.1")).assertSucceeded();
            Files.delete(jar);

            node.process().kill();
            node.start();
            assertThat(node.http("/greet?name=you").body()).isEqualTo("Hello from 1.0.0 to you");
            assertThat(node.bundle(HTTP).get("version").asText()).isEqualTo("90.0.1");

            Archive upgrade = Archive.unpack();
            Files.copy(httpVersion("90.1.0"), upgrade.bundle("http"), StandardCopyOption.REPLACE_EXISTING);
            node.stop().from(upgrade).start();
            assertThat(node.http("/greet?name=you").body()).isEqualTo("Hello from 1.0.0 to you");
            assertThat(node.bundle(HTTP).get("version").asText()).isEqualTo("90.1.0");
            assertThat(node.bundle(HTTP).get("origin").asText()).isEqualTo("built-in");
            assertThat(node.data().resolve("bundles").toFile().list()).hasSize(1);
        }
    }

    @Test
    @Tag("slow")
    void pluginsAreInstalledAtStartAndBrokenOnesAreNamedWithoutStoppingTheNode() throws IOException {
        Archive archive = Archive.unpack();
        Path plugins = archive.home().resolve("plugins");
        Files.copy(BundlesIT.greeter("1.0.0"), plugins.resolve("greeter.jar"));
        Files.writeString(plugins.resolve("torn.jar"), "PK");
        Files.copy(
                TestJars.bundle(Greeter.class, "com.example.thrower", "1", Map.of(Greeter.BEHAVIOUR, "throw")),
                plugins.resolve("a.jar"));
        Files.copy(
                TestJars.bundle(Greeter.class, "com.example.needy", "1", Map.of("Import-Package", "com.acme.ldap,*")),
                plugins.resolve("b.jar"));

        try (Node node = new Node()
                .from(archive)
                .set("corvid.features", "")
                .set("corvid.plugin.greeter.greeting", "Hi")
                .start()) {
            assertThat(node.http("/greet?name=you").body()).isEqualTo("Hi from 1.0.0 to you");
            assertThat(node.cli("status").assertSucceeded().out())
                    .contains("plugins/torn.jar was skipped", "the directory server is down", "package com.acme.ldap");
            assertThat(node.bundle("com.example.thrower").get("state").asText()).isEqualTo("failed");

            assertThat(node.cli("bundle", "uninstall", "thrower")
                            .assertSucceeded()
                            .out())
                    .contains("plugins/");
            node.cli("bundle", "install", BundlesIT.greeter("1.1.0")).assertSucceeded();
            assertThat(node.bundle(GREETER).get("version").asText()).isEqualTo("1.1.0");
            assertThat(node.cli("status").out()).doesNotContain("thrower").contains("needy");
        }
    }

    @Test
    void featuresAndSettingsChangeAtRunTimeAndStaySo() {
        try (Node node = new Node()
                .set("corvid.features", "")
                .set("corvid.network", "netty")
                .start()) {
            int port = node.properties().port("PLAINTEXT");
            assertThat(node.cli("feature", "list", "--json").json().findValues("installed"))
                    .noneMatch(JsonNode::asBoolean);
            node.cli("feature", "install", "brokker").assertFailedWith("no feature \"brokker\"", "broker");
            node.cli("feature", "install", "broker").assertSucceeded();
            assertThat(node.process().output()).contains("This node has no authorizer");
            String topic = node.clients().topic();
            node.clients().send(topic, List.of("kept"));

            node.cli("config", "set", "corvid.netwrk=kafka").assertFailedWith("Did you mean corvid.network?");
            node.cli("config", "set", "corvid.network=pigeon").assertFailedWith("netty or kafka");
            node.cli("config", "set", "num.io.threads=4").assertFailedWith("kafka-configs.sh");
            node.cli("config", "set", "corvid.http.listener=http://127.0.0.1:" + port)
                    .assertFailedWith("already in use", "rolled back");
            node.cli("config", "set", "corvid.network=kafka").assertSucceeded();
            node.cli("config", "set", "corvid.plugin.ldap.password=hunter2").assertSucceeded();
            assertThat(node.cli("status").out()).contains(port + " (kafka)");

            node.stop().start();
            Result status = node.cli("status", "--json").assertSucceeded();
            assertThat(status.json().get("overrides").get("corvid.network").asText())
                    .isEqualTo("kafka");
            assertThat(status.out())
                    .contains(port + " (kafka)", "corvid.plugin.ldap.password")
                    .doesNotContain("hunter2");
            assertThat(Program.run("grep", "-rl", "hunter2", node.data()).out().lines())
                    .containsExactly(node.data().resolve("state.json").toString());
            assertThat(node.clients().values(topic)).containsExactly("kept");

            node.cli("feature", "uninstall", "broker").assertSucceeded();
            assertThat(Ports.isOpen(port)).isFalse();
            assertThat(node.http("/health/ready").statusCode()).isEqualTo(200);
        }
    }
}
