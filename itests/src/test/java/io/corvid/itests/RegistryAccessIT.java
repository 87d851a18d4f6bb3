package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.StrictLoad;
import io.corvid.itests.support.User;
import java.net.http.HttpClient;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.acl.AclOperation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A registry with TLS, logins and authorizers, and its replacement. */
class RegistryAccessIT {
    private static final Map<String, String> INT = Map.of("schema", "\"int\"");
    private static final User OWNER = new User("owner");

    private static Node node;
    private static String url;
    private static Registry owner;
    private static Registry alice;
    private static Registry eve;

    private final String topic = Clients.uniqueName();
    private final String subject = topic + "-value";
    private final String path = "/subjects/" + subject;

    @BeforeAll
    static void start() {
        url = "https://localhost:" + Ports.free();
        node = User.guardedNode("broker,acl,registry")
                .set("super.users", "User:ANONYMOUS;" + OWNER.principal())
                .set("corvid.registry.listener", url)
                .set("corvid.registry.authentication", "certificate")
                .start();
        owner = as(OWNER);
        alice = as(User.ALICE);
        eve = as(User.EVE);
    }

    private static Registry as(User user) {
        return new Registry(
                HttpClient.newBuilder()
                        .sslContext(user.certificates().context())
                        .build(),
                url,
                Map.of());
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private void let(User user, AclOperation operation, Registry registry) {
        node.clients().grant(user.may(operation, topic));
        Poll.eventually().until(() -> registry.get(path + "/consumers").status() == 200);
    }

    @Test
    void aSubjectFollowsItsTopicsAclsAndChangesAreAudited() {
        let(User.ALICE, AclOperation.WRITE, alice);
        int id = alice.register(subject, "{\"type\":\"fixed\",\"name\":\"Secret\",\"size\":1}");

        eve.offer(subject, INT).assertRefused(40301, "User:CN=eve", "WRITE", "the topic '" + topic + "'");
        eve.get(path + "/versions/1").assertRefused(40301);
        assertThat(eve.get("/schemas/ids/" + id).assertRefused(40301).body()).doesNotContain(topic);
        assertThat(eve.get("/subjects").body() + eve.get("/schemas").body()).doesNotContain(subject);
        assertThat(alice.get("/subjects").body()).contains(subject);
        alice.delete(path).assertRefused(40301, "DELETE");
        alice.post(path + "/versions?force=true", INT).assertRefused(40301, "ALTER_CONFIGS");
        alice.put("/config/" + subject, Map.of("compatibility", "NONE")).assertRefused(40301);
        alice.put("/mode", Map.of("mode", "READONLY")).assertRefused(40301, "the cluster");
        alice.offer(subject, INT).assertRefused(409);
        node.clients().grant(User.ALICE.may(AclOperation.ALTER_CONFIGS, topic));
        Poll.eventually()
                .untilAsserted(() -> alice.put("/config/" + subject, Map.of("compatibility", "FULL"))
                        .ok());
        alice.put("/mode/" + subject + "?force=true", Map.of("mode", "IMPORT")).assertRefused(40301, "the cluster");
        owner.delete(path).ok();

        node.awaitEvent("schema.delete", subject, "User:CN=owner", "\"versions\":[1]", "success");
        node.awaitEvent("schema.config", subject, "FULL", "success");
        node.awaitEvent("schema.register", subject, "User:CN=alice", "\"id\":" + id, "success");
        node.awaitEvent("schema.register", subject, "User:CN=eve", "denied");
    }

    @Test
    void aReferenceDoesNotRevealASchema() {
        let(User.EVE, AclOperation.WRITE, eve);
        owner.register("hidden", "{\"type\":\"fixed\",\"name\":\"Hidden\",\"size\":1}");

        eve.offer(
                        subject,
                        Map.of(
                                "schema",
                                "[\"null\",\"Hidden\"]",
                                "references",
                                List.of(Map.of("name", "Hidden", "subject", "hidden", "version", 1))))
                .assertRefused(40301, "subject:hidden");
    }

    @Test
    void aNewVersionWaitsForEveryConsumer() {
        let(User.ALICE, AclOperation.READ, alice);
        let(User.EVE, AclOperation.READ, eve);
        owner.put(path + "/consumers", Map.of("consumers", List.of(User.ALICE.principal(), User.EVE.principal())))
                .ok();

        JsonNode refusal = owner.offer(subject, INT)
                .assertRefused(409, "User:CN=alice, User:CN=eve")
                .json();
        String proposal = path + "/proposals/" + refusal.get("proposal").asText();
        owner.post(proposal + "/approve", "").assertRefused(40301);
        alice.post(proposal + "/approve", "").ok();
        assertThat(eve.post(proposal + "/reject", Map.of("reason", "Not yet"))
                        .ok()
                        .get("state")
                        .asText())
                .isEqualTo("rejected");
        owner.offer(subject, INT).assertRefused(409, "approved by User:CN=eve.", "Not yet");
        owner.register(":.other:" + subject, "\"int\"");
        owner.post(path, INT).assertRefused(40401);
        owner.put("/config/" + subject, Map.of("alias", "free")).assertRefused(42205, "consumers");
        eve.delete(proposal).assertRefused(40301);

        eve.post(proposal + "/approve", "").ok();
        owner.offer(subject, INT).ok();
        assertThat(owner.get(path + "/proposals").ok()).isEmpty();
        owner.offer(subject, Map.of("schema", "\"long\"")).assertRefused(409, "User:CN=alice, User:CN=eve");
        node.awaitEvent("schema.approve", subject, "User:CN=owner", "denied");
        node.awaitEvent("schema.register", subject, "approvedBy", "success");
    }

    @Test
    void replacingTheBundleFailsNoRequest() {
        replace(1);
    }

    @Test
    @Tag("slow")
    void norDoTenReplacements() {
        replace(10);
    }

    private void replace(int times) {
        int id = owner.register(subject, "\"int\"");
        AtomicInteger count = new AtomicInteger();
        Set<Integer> ids = new HashSet<>();
        try (StrictLoad load = new StrictLoad()
                .repeat(() -> owner.get("/schemas/ids/" + id).ok(), () -> {})
                .repeat(
                        () -> {
                            String name = topic.replace('-', '_') + "_" + count.incrementAndGet();
                            assertThat(ids.add(owner.register(
                                            name, "{\"type\":\"fixed\",\"size\":1,\"name\":\"" + name + "\"}")))
                                    .isTrue();
                        },
                        () -> {})) {
            for (int i = 0; i < times; i++) {
                load.awaitProgress();
                node.cli("bundle", "install", Archive.shared().bundle("registry"))
                        .assertSucceeded();
            }
            load.awaitProgress();
        }
    }

    @Test
    @Tag("slow")
    void theSchemasOutlastARestartOfTheCore() {
        int id = owner.register(subject, "\"float\"");
        node.cli("bundle", "restart", "broker").assertSucceeded();

        assertThat(owner.get(path + "/versions/1").ok().get("id").asInt()).isEqualTo(id);
        assertThat(owner.register(subject, "\"double\"")).isGreaterThan(id);
    }
}
