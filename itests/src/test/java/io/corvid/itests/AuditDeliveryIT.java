package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.plugins.sink.StuckSink;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Collector;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.Threads;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every change reaches the providers, through outages, crashes and a full journal. */
class AuditDeliveryIT {
    private final Collector collector = new Collector();
    private final Node node = collector.receiveFrom(User.guardedNode("broker,acl,audit-log,audit-http"));

    @AfterEach
    void stop() {
        node.close();
        collector.close();
    }

    private void killAmidCreations(int rounds) {
        node.start();
        Set<String> acknowledged = ConcurrentHashMap.newKeySet();
        for (int round = 0; round < rounds; round++) {
            int goal = acknowledged.size() + 20;
            List<CompletableFuture<Void>> creators = IntStream.range(0, 4)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> createUntilKilled(acknowledged), Threads.ONE_EACH))
                    .toList();
            Poll.eventually().pollInterval(Duration.ofMillis(1)).until(() -> acknowledged.size() > goal);
            node.process().kill();
            creators.forEach(
                    creator -> creator.exceptionally(disconnected -> null).join());
            node.start();
        }
        Set<String> existing = node.clients().admin(admin -> admin.listTopics().names());

        collector.takingAtMost(7).start();

        Poll.eventually()
                .untilAsserted(
                        () -> assertThat(collector.subjects("topic.create")).containsAll(existing));
        node.stop();
        assertThat(existing).containsAll(acknowledged);
        assertThat(collector.subjects("topic.create")).doesNotHaveDuplicates();
        assertThat(collector.events("topic.create"))
                .allSatisfy(event -> assertThat(event.at("/data/outcome").asText())
                        .matches(acknowledged.contains(event.get("subject").asText()) ? "success" : "success|unknown"));
        assertThat(collector.events("*")).isEqualTo(node.events());
        node.cli("audit", "verify").assertSucceeded();
    }

    private void createUntilKilled(Set<String> acknowledged) {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            for (String topic = Clients.uniqueName(); wire.create(topic) == Errors.NONE; topic = Clients.uniqueName()) {
                acknowledged.add(topic);
            }
        }
    }

    @Test
    void everyChangeReachesACollectorThatWasDownWhenTheNodeWasKilled() {
        killAmidCreations(1);
    }

    @Test
    @Tag("slow")
    void theSameHoldsAfterManyKills() {
        killAmidCreations(6);
    }

    @Test
    @Tag("slow")
    void aFullJournalRefusesChangesButServesClientsAndTheAdminSocket() {
        node.set("corvid.audit.max.bytes", 65536)
                .set("corvid.audit.logins", true)
                .set("allow.everyone.if.no.acl.found", true)
                .start();
        String topic = node.clients().topic();
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            Poll.eventually()
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> wire.create(topic) == Errors.POLICY_VIOLATION);
        }

        assertThatThrownBy(() -> node.clients().create("refused"))
                .rootCause()
                .isInstanceOf(PolicyViolationException.class)
                .hasMessageContaining("audit journal");
        assertThat(node.cli("status").assertSucceeded().out())
                .containsPattern(
                        "Audit journal +degraded: The provider audit-http has not taken \\d+ events: the collector at");
        // The first group also needs the topic of offsets to be made.
        User.ALICE.at(node).send(topic, List.of("x"));
        try (Consumer<String, String> consumer =
                User.ALICE.at(node).with("group.id", "g").consumer()) {
            consumer.subscribe(List.of(topic));
            Poll.eventually().until(() -> !consumer.poll(Duration.ofMillis(100)).isEmpty());
            consumer.commitSync();
        }

        node.cli("config", "set", "corvid.audit.full=permit").assertSucceeded();
        node.clients().create("unaudited");
        assertThat(node.cli("status").out()).contains("Events lost: 1.");

        collector.start();
        Poll.eventually()
                .until(() -> collector.events("audit.lost").size() == 1
                        && !collector.events("login.success").isEmpty());
        Set<String> topics = node.clients().admin(admin -> admin.listTopics().names());
        assertThat(topics).containsExactlyInAnyOrder(topic, "unaudited");
        assertThat(collector.subjects("config.alter")).containsExactly("corvid.audit.full");
    }

    @Test
    @Tag("slow")
    void providersAreFilteredPausedReplacedAndReleasedOneByOne() {
        collector.start();
        node.set("corvid.audit.retention.ms", 1000).start();
        node.cli("bundle", "install", TestJars.bundle(StuckSink.class, "com.example.stuck", "1", Map.of()))
                .assertSucceeded();
        node.cli("config", "set", "corvid.audit.filter.audit-http.type=x").assertFailedWith(".types", ".principals");
        node.cli("config", "set", "corvid.audit.http.url=http://collector.example/")
                .assertFailedWith("loopback only", "rolled back");
        node.cli("config", "set", "corvid.audit.filter.audit-http.types=topic.*, !topic.delete")
                .assertSucceeded();
        Poll.eventually().until(() -> node.cli("status").out().matches("(?s).*audit-http +ready: Backlog: 0.*"));

        int calls = collector.calls().size();
        collector.askForAPauseOnce(2);
        node.clients().create("first");
        node.clients().admin(admin -> admin.deleteTopics(List.of("first")).all());
        Poll.eventually().until(() -> collector.subjects("topic.create").contains("first"));
        assertThat(Duration.between(
                        collector.calls().get(calls), collector.calls().get(calls + 1)))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(2));

        node.cli("bundle", "install", Archive.shared().bundle("audit-http")).assertSucceeded();
        node.clients().create("second");
        Poll.eventually()
                .untilAsserted(() -> assertThat(collector.subjects("topic.*")).containsExactly("first", "second"));
        Poll.eventually()
                .until(() -> node.cli("status")
                        .out()
                        .matches("(?s).*stuck +degraded: Backlog: \\d+. Last error: its last call has not returned.*"));
        assertThat(node.events("--type", "topic.delete"))
                .as("kept for the one that is stuck")
                .hasSize(1);

        node.cli("bundle", "uninstall", "stuck").assertSucceeded();
        Poll.eventually().until(() -> node.events("--type", "topic.delete").isEmpty());
        assertThat(node.log("audit.jsonl"))
                .contains("topic.delete")
                .containsPattern("audit.provider.release\",\"subject\":\"stuck\".*\"undelivered\":[1-9]");
        assertThat(node.cli("status").out()).doesNotContain("stuck", Collector.TOKEN);
        node.cli("audit", "verify").assertSucceeded();
    }

    @Test
    @Tag("slow")
    void verifyNamesAnEditAndATornWriteIsNone() throws IOException {
        node.set("corvid.features", "").start();
        node.cli("config", "set", "corvid.system.id=one").assertSucceeded();
        node.process().kill();
        Path segment = node.data().resolve("audit/journal/00000000000000000001.log");
        Files.writeString(segment, "0123 {\"specver", StandardOpenOption.APPEND);

        node.start().stop();
        assertThat(node.cli("audit", "verify", "--json")
                        .assertSucceeded()
                        .json()
                        .get("events")
                        .asInt())
                .isEqualTo(4);

        Files.writeString(segment, Files.readString(segment).replace("\"new\":\"one\"", "\"new\":\"two\""));
        node.cli("audit", "verify").assertFailedWith(segment + " line 3: event 2 was edited");
    }
}
