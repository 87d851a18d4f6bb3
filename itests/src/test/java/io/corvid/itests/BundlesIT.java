package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.libs.FileReporter;
import io.corvid.itests.plugins.greeter.Greeter;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.TestJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Installing, replacing and removing bundles on a running node. */
class BundlesIT {
    private static final String NAME = "com.example.greeter";

    private static Node node;

    @BeforeAll
    static void start() {
        node = new Node().set("corvid.features", "").start();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    static Path greeter(String version, String... headerAndValue) {
        Map<String, String> headers =
                headerAndValue.length == 0 ? Map.of() : Map.of(headerAndValue[0], headerAndValue[1]);
        return TestJars.bundle(Greeter.class, NAME, version, headers);
    }

    private static Path file(byte[] content) throws IOException {
        return Files.write(Project.scratch("jar").resolve("plugin.jar"), content);
    }

    @BeforeEach
    void installFirstVersion() {
        node.cli("bundle", "install", greeter("1.0.0")).assertSucceeded();
    }

    /** The first version still answers, and nothing of the refused jar is left. */
    private static void assertRefused(Path jar, String... message) {
        String before = node.cli("bundle", "list").out();

        node.cli("bundle", "install", jar).assertFailedWith(message);

        assertThat(node.http("/greet?name=you").body()).isEqualTo("Hello from 1.0.0 to you");
        assertThat(node.cli("bundle", "list").out()).isEqualTo(before);
        assertThat(node.data().resolve("bundles").toFile().list()).hasSize(1);
        assertThat(node.http("/health/ready").statusCode()).isEqualTo(200);
    }

    @Test
    void aBundleAddsACommandARouteAndACheckUntilItIsUninstalled() {
        assertThat(node.cli("greet", "--loudly", "Мир").assertSucceeded().out())
                .isEqualTo("Hello from 1.0.0 to [--loudly, Мир]\n");
        assertThat(node.http("/greet?name=a%20b").body()).isEqualTo("Hello from 1.0.0 to a b");
        assertThat(node.http("/greet").statusCode()).isEqualTo(500);
        assertThat(node.cli("status").assertSucceeded().out()).containsPattern(NAME + " +ready: Hello from 1.0.0");
        assertThat(node.bundle(NAME).get("origin").asText()).isEqualTo("installed");

        node.cli("bundle", "uninstall", "greeter").assertSucceeded();

        assertThat(node.bundle(NAME).isMissingNode()).isTrue();
        assertThat(node.http("/greet?name=you").statusCode()).isEqualTo(404);
        node.cli("greet").assertFailedWith("no command \"greet\"");
    }

    @Test
    void installReplaces() {
        assertThat(node.cli("bundle", "install", greeter("1.1.0"))
                        .assertSucceeded()
                        .out())
                .contains(NAME + " 1.1.0");
        node.cli("bundle", "restart", NAME).assertSucceeded();

        assertThat(node.http("/greet?name=you").body()).isEqualTo("Hello from 1.1.0 to you");
    }

    @Test
    void aPluginIsConfiguredAtRunTimeAndABadValueIsRolledBack() {
        String key = "corvid.plugin.greeter.greeting";
        node.cli("config", "set", key + "=Привет, a=b").assertSucceeded();
        node.cli("config", "set", key + "=rude")
                .assertFailedWith("'greeting' is rude; choose a polite one", "rolled back");
        assertThat(node.http("/greet?name=you").body()).isEqualTo("Привет, a=b from 1.0.0 to you");

        node.cli("config", "unset", key).assertSucceeded();
        assertThat(node.http("/greet?name=you").body()).startsWith("Hello");
    }

    @Test
    @Tag("slow")
    void filesThatAreNoBundlesAreRefused() throws IOException {
        byte[] whole = Files.readAllBytes(greeter("2.0.0"));
        byte[] damaged = whole.clone();
        damaged[damaged.length * 2 / 3] ^= 0x55;

        assertRefused(file(Arrays.copyOf(whole, whole.length / 2)), "truncated");
        assertRefused(file(new byte[0]), "truncated");
        assertRefused(file(damaged), "damaged");
        assertRefused(TestJars.plain(FileReporter.class, file(new byte[0])), "not an OSGi bundle", "libs/");
        assertRefused(Path.of("no-such.jar"), "no-such.jar does not exist");
        assertRefused(Project.scratch("folder"), "not a file");
    }

    @Test
    void aBundleThatDoesNotResolveIsRefusedWithWhatItLacks() {
        assertRefused(
                greeter("2.0.0", "Import-Package", "com.acme.ldap;version='[2.1,3)',*"),
                "does not resolve",
                "package com.acme.ldap in version [2.1.0,3.0.0)",
                "Nothing was changed");
        assertRefused(
                greeter("2.0.0", "Import-Package", "io.corvid.api.http;version='[9,10)',*"),
                "package io.corvid.api.http in version [9.0.0,10.0.0)");
        assertRefused(
                TestJars.edited(greeter("2.0.0"), Map.of("Import-Package", "a.b;version=nonsense")),
                "cannot be installed");
    }

    @Test
    void aBundleThatDoesNotActivateIsRolledBack() {
        assertRefused(
                greeter("2.0.0", Greeter.BEHAVIOUR, "throw"),
                "does not activate",
                "the directory server is down",
                "rolled back");
        assertRefused(greeter("2.0.0", Greeter.BEHAVIOUR, "unhealthy"), "lost its voice", "rolled back");
        assertRefused(
                TestJars.edited(greeter("2.0.0"), Map.of("Bundle-Activator", "com.acme.Missing")),
                "does not activate",
                "com.acme.Missing");
    }

    @Test
    @Tag("slow")
    void aBundleThatHangsIsRolledBack() {
        assertRefused(
                greeter("2.0.0", Greeter.BEHAVIOUR, "hang"), "does not activate", "took over 20 s", "rolled back");
    }

    @Test
    void theCoreAndThePartsOfFeaturesAreProtected() {
        assertRefused(Archive.shared().bundle("api"), "new process");
        assertRefused(Archive.shared().bundle("broker"), "a feature that this node does not run");
        node.cli("bundle", "restart", "platform").assertFailedWith("new process");
        node.cli("bundle", "uninstall", "http").assertFailedWith("replaced but not uninstalled");
        node.cli("bundle", "restart", "nothing").assertFailedWith("No bundle is named \"nothing\"");
    }

    @Test
    void aReplacementThatWouldBreakItsDependentsIsRefused() {
        Path hollow = TestJars.edited(
                Archive.shared().bundle("netty"), Map.of("Export-Package", "io.netty.util;version=4.2.21"));

        assertRefused(hollow, "io.corvid.http does not resolve", "io.netty.channel", "Nothing was changed");
    }
}
