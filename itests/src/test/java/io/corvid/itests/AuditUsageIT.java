package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.plugins.greeter.Greeter;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What is audited beside changes to the cluster, and how the journal is read. */
class AuditUsageIT {
    private static Node node;
    private static Clients admin;
    private static AuditTrail trail;

    @BeforeAll
    static void start() {
        node = User.guardedNode("broker,acl").start();
        admin = node.clients();
        trail = new AuditTrail(node);
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void commandsNameTheUserAndWhoeverCalledSudo() {
        Program.start(
                        Map.of("SUDO_USER", "olga"),
                        Archive.shared().corvid(),
                        "bundle",
                        "install",
                        BundlesIT.greeter("1.0.0"),
                        "--data",
                        node.data())
                .finish()
                .assertSucceeded();
        node.cli("bundle", "install", BundlesIT.greeter("2.0.0", Greeter.BEHAVIOUR, "throw"))
                .assertFailedWith("rolled back");
        node.cli("bundle", "uninstall", "greeter").assertSucceeded();

        String user = "OS:" + System.getProperty("user.name");
        assertThat(trail.story("com.example.greeter", "error")).contains("bundle.install failure ROLLED_BACK");
        assertThat(trail.story("com.example.greeter", "principal", "version"))
                .containsExactly(
                        "bundle.install success " + user + " 1.0.0",
                        "bundle.install failure " + user,
                        "bundle.uninstall success " + user);
        assertThat(trail.story("com.example.greeter", "sudo").get(0)).endsWith(" olga");
    }

    @Test
    void denialsAreCountedAndStrangersTextStaysText() {
        String hostile = "x\n2027 forged \u001b[2J";
        try (Wire eve = User.EVE.wireTo(node)) {
            IntStream.range(0, 200).forEach(i -> eve.write("payroll"));
            eve.create(hostile);
        }

        Poll.eventually()
                .untilAsserted(() -> assertThat(
                                node.events("--resource", "payroll", "--outcome", "DENIED", "--since", "1h").stream()
                                        .mapToInt(
                                                event -> event.at("/data/count").asInt())
                                        .sum())
                        .isEqualTo(200));
        assertThat(trail.story("payroll", "operation", "principal"))
                .hasSizeLessThan(5)
                .containsOnly("access.denied denied WRITE User:CN=eve");
        trail.await(hostile, List.of("error"), "topic.create denied TOPIC_AUTHORIZATION_FAILED");
        assertThat(node.cli("audit", "search", "--type", "topic.*", "--principal", "*eve")
                        .out())
                .contains("x?2027 forged ?[2J")
                .hasLineCount(1);
        assertThat(node.events("--resource", "payroll", "--until", "2020-01-01"))
                .isEmpty();
    }

    @Test
    void readsWritesAndLoginsAreSummarisedWhereSwitchedOn() {
        admin.create("watched.a");
        String other = admin.topic();
        node.cli("config", "set", "corvid.audit.topics=watched.*").assertSucceeded();
        node.cli("config", "set", "corvid.audit.logins=true").assertSucceeded();
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            wire.send(List.of(Wire.produce("watched.a", 0, Wire.batch("x"))));
            IntStream.range(0, 99).forEach(i -> wire.write(i < 49 ? "watched.a" : other));
        }
        admin.values("watched.a");
        new User("visitor").write(node, other);
        node.cli("config", "unset", "corvid.audit.logins").assertSucceeded();

        Poll.eventually()
                .untilAsserted(() -> assertThat(node.events("--type", "topic.write").stream()
                                .mapToInt(event -> event.at("/data/count").asInt())
                                .sum())
                        .isEqualTo(50));
        assertThat(trail.story("watched.a")).contains("topic.read success");
        assertThat(trail.story("SSL", "principal", "count")).contains("login.success success User:CN=visitor 1");
    }

    @Test
    void tailFollows() {
        Program tail = Program.start(
                Map.of(),
                Archive.shared().corvid(),
                "audit",
                "tail",
                "--type",
                "topic.create,node.start",
                "-n",
                1000,
                "--data",
                node.data());
        try {
            Poll.eventually().until(() -> tail.output().contains("node.start"));
            admin.create("tailed");
            Poll.eventually().until(() -> tail.output().contains("tailed  success"));
        } finally {
            tail.kill();
        }
    }
}
