package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.plugins.gatekeeper.Gatekeeper;
import io.corvid.itests.plugins.greeter.Greeter;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.StrictLoad;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.ProduceResponse;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Authorizers are replaced, and misbehave, under clients that would notice anything. */
@ParameterizedClass
@MethodSource("io.corvid.itests.support.Network#bothServers")
class AuthorizerSwapIT {
    private static final Path LATCH = Project.scratch("latch").resolve("latch");
    private static Node node;
    private static String open;
    private static String closed;

    @Parameter
    private Network network;

    static Path gatekeeper(String behaviour) {
        return TestJars.bundle(Gatekeeper.class, Gatekeeper.NAME, "1", Map.of(Gatekeeper.BEHAVIOUR, behaviour));
    }

    @BeforeParameterizedClassInvocation
    static void start(Network network) {
        node = User.guardedNode("broker,acl,audit-log")
                .on(network)
                .set("allow.everyone.if.no.acl.found", true)
                .set("corvid.plugin.gatekeeper.latch", LATCH)
                .withEnvironment("KAFKA_OPTS", "-XX:SoftRefLRUPolicyMSPerMB=0")
                .start();
        open = node.clients().topic();
        closed = node.clients().topic();
        Stream.of("forbidden.a", "throw.a", "hang.a").forEach(node.clients()::create);
        node.clients().grant(User.EVE.mayNot(AclOperation.ALL, closed));
        Poll.eventually().until(() -> User.EVE.write(node, closed) == Errors.TOPIC_AUTHORIZATION_FAILED);
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        node.close();
    }

    @BeforeEach
    void install() throws IOException {
        Files.deleteIfExists(LATCH);
        node.cli("bundle", "install", gatekeeper("none")).assertSucceeded();
    }

    /** Only acl denies the one topic and only the plugin the other. The admin's request is forwarded. */
    private static StrictLoad load() {
        Clients alice = User.ALICE.at(node).with("retries", 0);
        Producer<String, String> producer =
                alice.with("enable.idempotence", false).with("linger.ms", 0).producer();
        Admin admin = Admin.create(alice.settings());
        NewTopic trial = new NewTopic("trial", 1, (short) 1);
        StrictLoad load = new StrictLoad()
                .writing(User.ALICE.wireTo(node), open, Errors.NONE)
                .writing(User.EVE.wireTo(node), closed, Errors.TOPIC_AUTHORIZATION_FAILED)
                .writing(User.EVE.wireTo(node), "forbidden.a", Errors.TOPIC_AUTHORIZATION_FAILED)
                .repeat(() -> producer.send(new ProducerRecord<>(open, "x")).get(), producer)
                .repeat(
                        () -> admin.createTopics(List.of(trial), new CreateTopicsOptions().validateOnly(true))
                                .all()
                                .get(),
                        admin);
        load.awaitProgress();
        return load;
    }

    private static void assertUnnoticed(int times, Path jar) {
        try (StrictLoad load = load();
                Jmx jmx = node.jmx()) {
            node.cli("bundle", "install", jar).assertSucceeded();
            long loaders = jmx.instances(Jmx.BUNDLE_LOADER);
            // Once replaced, acl is watched like any plugin.
            long installedAuthorizers = node.cli("bundle", "list")
                    .out()
                    .lines()
                    .filter(line -> line.contains("installed"))
                    .count();
            for (int i = 0; i < times; i++) {
                node.cli("bundle", "install", jar).assertSucceeded();
                load.awaitProgress();
            }
            Poll.eventually().untilAsserted(() -> {
                assertThat(jmx.instances(Jmx.BUNDLE_LOADER)).isLessThanOrEqualTo(loaders);
                assertThat(jmx.instances("io.corvid.platform.access.WatchedMember"))
                        .isEqualTo(installedAuthorizers);
                assertThat(jmx.instances("io.corvid.authorizer.acl.AclIndex")).isOne();
            });
        }
        assertThat(node.clients().values(closed)).isEmpty();
        assertThat(node.clients().values("forbidden.a")).isEmpty();
    }

    @Test
    void replacementsGoUnnoticed() {
        assertUnnoticed(3, gatekeeper("none"));
        assertUnnoticed(3, Archive.shared().bundle("authorizer-acl"));
    }

    @Test
    @Tag("slow")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void aHundredReplacementsOfEachGoUnnoticed() {
        int times = network == Network.NETTY ? 100 : 20;
        assertUnnoticed(times, gatekeeper("none"));
        assertUnnoticed(times, Archive.shared().bundle("authorizer-acl"));
    }

    @Test
    @Tag("slow")
    void aReplacementThatFailsIsRolledBackUnnoticed() throws IOException {
        try (StrictLoad load = load()) {
            node.cli("bundle", "install", gatekeeper("throw"))
                    .assertFailedWith("the directory server is down", "rolled back");
            node.cli("bundle", "install", TestJars.bundle(Greeter.class, Gatekeeper.NAME, "2", Map.of()))
                    .assertFailedWith("publishes no Authorizer", "rolled back");
            Files.createFile(LATCH);
            node.cli("bundle", "install", gatekeeper("hang")).assertFailedWith("took over 5 s", "rolled back");
            Files.delete(LATCH);
            load.awaitProgress();
        }
    }

    @Test
    void oneThatThrowsDeniesThatRequestAndIsNamed() {
        assertThat(User.ALICE.write(node, "throw.a")).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);

        assertThat(User.ALICE.write(node, open)).isEqualTo(Errors.NONE);
        assertThat(node.cli("status").assertSucceeded().out())
                .containsPattern(Gatekeeper.NAME + " +degraded: .*IllegalStateException");
    }

    @Test
    @Tag("slow")
    void oneThatHangsClosesTheNodeToAllButSuperUsersUntilItAnswers() throws IOException {
        Files.createFile(LATCH);
        try (Wire trigger = User.ALICE.wireTo(node);
                Wire waiting = User.ALICE.wireTo(node)) {
            assertThat(trigger.send(List.of(Wire.produce("hang.a", 1, Wire.batch("x"))))
                            .awaitClose())
                    .isZero();
            waiting.send(List.of(Wire.produce(open, 1, Wire.batch("x"))));

            node.cli("status").assertFailedWith(Gatekeeper.NAME, "It hangs");
            node.clients().send(open, List.of("from a super user"));

            Files.delete(LATCH);
            assertThat(waiting.<ProduceResponse>receive().errorCounts()).containsOnlyKeys(Errors.NONE);
        }
        assertThat(node.clients().values("hang.a")).isEmpty();
        node.cli("status").assertSucceeded();
    }

    @Test
    void whileARequiredOneIsMissingRequestsHoldNoThreadAndThenLoseTheirConnection() {
        node.cli("config", "set", "corvid.authorizers=gatekeeper").assertSucceeded();
        assertThat(node.cli("bundle", "uninstall", "gatekeeper")
                        .assertSucceeded()
                        .out())
                .contains("Only super.users are served");
        long begin = System.nanoTime();
        // More of them than there are handler threads.
        List<Wire> parked = Stream.generate(
                        () -> User.EVE.wireTo(node).send(List.of(Wire.produce("forbidden.a", 1, Wire.batch("x")))))
                .limit(12)
                .toList();

        node.clients().assertServed();
        assertThat(node.http("/health/ready").statusCode()).isEqualTo(503);
        for (Wire wire : parked) {
            try (wire) {
                assertThat(wire.awaitClose()).isZero();
            }
        }
        assertThat(Duration.ofNanos(System.nanoTime() - begin)).isGreaterThanOrEqualTo(Duration.ofSeconds(10));
        assertThat(node.clients().values("forbidden.a")).isEmpty();

        node.cli("config", "unset", "corvid.authorizers").assertSucceeded();
        assertThat(User.ALICE.write(node, open)).isEqualTo(Errors.NONE);
    }
}
