package io.corvid.itests;

import static io.corvid.itests.support.ConsoleNode.CLIENTS;
import static io.corvid.itests.support.ConsoleNode.NODE;
import static io.corvid.itests.support.ConsoleNode.REGISTRY;
import static io.corvid.itests.support.ConsoleNode.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.User;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Topics, groups and rules through the console's API. */
class ConsoleChangesIT {
    private static List<String> byRoot(String resource, String... places) {
        return new AuditTrail(NODE)
                        .story(
                                resource,
                                Stream.concat(Stream.of("principal"), Stream.of(places))
                                        .toArray(String[]::new))
                        .stream()
                        .filter(line -> line.contains("User:root"))
                        .map(line -> line.replace(" User:root", ""))
                        .toList();
    }

    @Test
    void eachChangeOfATopicIsAuditedInTheUsersNameWithItsOutcome() {
        String topic = "topic?name=changing";
        ROOT.call("POST " + topic, Map.of("replicas", 3)).assertRefused(400, "replication factor");
        ROOT.call("POST " + topic, Map.of("settings", Map.of("no.such.key", "a password")))
                .assertRefused(400, "no.such.key");
        ROOT.call("POST " + topic, Map.of("partitions", "2", "settings", Map.of(" retention.ms ", " 60000 ")))
                .ok();
        ROOT.call("POST " + topic, Map.of()).assertRefused(409, "already exists");
        ROOT.call("POST topic/settings?name=changing", "{\"settings\":{\"retention.ms\":null}}")
                .ok();
        ROOT.call("POST topic/partitions?name=changing", Map.of("confirm", "changing", "partitions", 3))
                .ok();
        assertThat(ROOT.get("topics?search=CHANGING").at("/rows/0/partitions").asInt())
                .isEqualTo(3);
        ROOT.call("DELETE " + topic, Map.of("confirm", "Changing")).assertRefused(400, "Confirm");
        ROOT.call("DELETE " + topic, Map.of("confirm", "changing")).ok();

        assertThat(ROOT.get("topics?search=changing").get("rows")).isEmpty();
        assertThat(byRoot("changing", "error", "changes"))
                .containsExactly(
                        "topic.create failure INVALID_REPLICATION_FACTOR",
                        "topic.create failure INVALID_CONFIG",
                        "topic.create success",
                        "topic.create failure TOPIC_ALREADY_EXISTS",
                        "config.alter success {retention.ms:{old:60000,new:null}}",
                        "topic.grow success",
                        "topic.delete success");
        assertThat(NODE.events("--resource", "changing").toString()).doesNotContain("a password");
    }

    @Test
    void olderEventsAreReachedThoughOneRequestGaveThemOneTime() {
        List<String> users =
                IntStream.range(0, 130).mapToObj("User:paged-%03d"::formatted).toList();
        CLIENTS.admin(admin -> admin.createAcls(users.stream()
                        .map(user -> new AclBinding(
                                new ResourcePattern(ResourceType.TOPIC, "paged", PatternType.LITERAL),
                                new AccessControlEntry(user, "*", AclOperation.READ, AclPermissionType.ALLOW)))
                        .toList())
                .all());
        String search = "audit?type=acl.create&resource=paged";

        List<JsonNode> events = new ArrayList<>(eventsOf(search));
        assertThat(events).hasSize(100);
        events.addAll(eventsOf(search + "&before=" + events.get(99).get("id").asText()));

        assertThat(events)
                .extracting(event -> event.at("/data/acl/principal").asText())
                .containsExactlyInAnyOrderElementsOf(users);
    }

    private static List<JsonNode> eventsOf(String search) {
        return Console.column(ROOT.get(search).get("events"), "").stream()
                .map(line -> Unchecked.get(() -> new ObjectMapper().readTree(line)))
                .toList();
    }

    @Test
    void whatWouldRemoveOrMissMoreThanWasMeantIsRefusedWhole() {
        ROOT.add("kept", "viewer");
        ROOT.call("POST user?name=kept", Map.of("password", Console.PASSWORD)).assertRefused(400, "roles as a list");
        assertThat(ROOT.get("users?search=kept").at("/rows/0/roles")).hasSize(1);

        ROOT.call(
                        "POST acl",
                        Map.of(
                                "principal",
                                "x",
                                "effect",
                                "deny",
                                "operation",
                                "read",
                                "type",
                                "topic",
                                "resource",
                                "*",
                                "prefix",
                                true))
                .assertRefused(400, "star");

        String topic = CLIENTS.topic();
        Group group = new Group(CLIENTS, "half-reset");
        group.commit(topic, 1);
        List<?> moves = Stream.of(0, 7)
                .map(partition -> Map.of("topic", topic, "partition", partition, "to", 0))
                .toList();
        ROOT.call("POST group/reset?name=half-reset", Map.of("confirm", "half-reset", "moves", moves))
                .assertRefused(404, "Nothing was changed");
        assertThat(group.offsets().values())
                .extracting(OffsetAndMetadata::offset)
                .containsExactly(1L);

        ROOT.call("DELETE topic?name=__corvid_users", Map.of("confirm", "__corvid_users"))
                .assertRefused(403, "cluster's own");
        NODE.awaitEvent("topic.delete", "__corvid_users", "User:root", "denied");
    }

    @Test
    void aGroupBehindOnlyMarkersHasNoLagAndAPartitionWithNoCommitHasNone() {
        String topic = CLIENTS.topic();
        CLIENTS.sendInTransactions(topic, List.of("last", "aborted"));
        new Group(CLIENTS, "lag-done").commit(topic, 1);
        new Group(CLIENTS, "lag-begun").commit(topic, 0);

        Poll.eventually()
                .untilAsserted(() -> assertThat(Console.column(
                                ROOT.get("groups?search=lag-&sort=-lag").get("rows"), "/lag"))
                        .containsExactly("4", "0"));
        assertThat(ROOT.get("group?name=lag-done").at("/positions/0/lag").asInt(-1))
                .isZero();
        assertThat(ROOT.get("group?name=lag-begun").at("/positions/0/ageMillis").asLong())
                .isPositive();

        try (Consumer<String, String> member = CLIENTS.with(Map.of("group.id", "lag-new", "enable.auto.commit", false))
                .consumer()) {
            member.subscribe(List.of(topic));
            Poll.eventually().until(() -> !member.poll(Duration.ofMillis(100)).isEmpty());
            JsonNode group = ROOT.get("group?name=lag-new");

            assertThat(group.get("members")).hasSize(1);
            assertThat(group.at("/positions/0/lag").isNull()).isTrue();
            ROOT.call("POST group/reset/preview?name=lag-new", Map.of("to", "latest"))
                    .assertRefused(409, "Stop its consumers");
            ROOT.call("DELETE group?name=lag-new", Map.of("confirm", "lag-new")).assertRefused(409);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "earliest, 0, 2",
        "latest, 0, 10",
        "offset, 7, 7",
        "offset, 99, 10",
        "shift, -1, 4",
        "shift, -99, 2",
        "time, 7500, 8",
        "time, 99000, 10"
    })
    void aPreviewStaysWithinWhatThePartitionHoldsAndChangesNothing(String goal, long value, long expected) {
        String topic = CLIENTS.topic(1, 1, Map.of("retention.ms", "-1"));
        Raw.send(
                CLIENTS,
                LongStream.range(0, 10).mapToObj(i -> new ProducerRecord<>(topic, 0, 1000 * i, null, new byte[1])));
        CLIENTS.admin(
                admin -> admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(2)))
                        .all());
        Group group = new Group(CLIENTS, "../" + topic + " ?&#");
        group.commit(topic, 5);

        JsonNode moves = ROOT.call(
                        "POST group/reset/preview?name=" + Registry.encode(group.name()),
                        Map.of("to", goal, "value", value))
                .ok();

        assertThat(Console.column(moves, "/to")).containsExactly(Long.toString(expected));
        assertThat(group.offsets().values())
                .extracting(OffsetAndMetadata::offset)
                .containsExactly(5L);
    }

    @Test
    void anAclTakesEffectIsExplainedAndGoesAlone() {
        String topic = CLIENTS.create("explained");
        Map<String, Object> reading = Map.of(
                "principal",
                User.ALICE.principal(),
                "effect",
                "allow",
                "operation",
                "read",
                "type",
                "topic",
                "resource",
                "explain",
                "prefix",
                true,
                "confirm",
                "explain");
        Map<String, Object> writing = new HashMap<>(reading);
        writing.put("operation", "WRITE");
        String question = "explain?principal=CN%3Dalice&operation=write&type=topic&resource=" + topic;
        Stream.of(reading, writing).forEach(acl -> ROOT.call("POST acl", acl).ok());

        Poll.eventually()
                .untilAsserted(() -> assertThat(ROOT.get(question + "&from=10.0.0.7")
                                .get("rule")
                                .asText())
                        .contains("ALLOW User:CN=alice", "WRITE"));
        ROOT.call("DELETE acl", writing).ok();
        ROOT.call("DELETE acl", writing).assertRefused(404);

        Poll.eventually()
                .until(() ->
                        !ROOT.get(question + "&from=2001:db8::7").get("allowed").asBoolean());
        assertThat(User.ALICE.write(NODE, topic)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
        assertThat(Console.column(ROOT.get("acls?search=explain").get("rows"), "/operation"))
                .containsExactly("READ");
        Stream.of("localhost", "999.1.1.1", "abc:def")
                .forEach(from -> ROOT.call("GET " + question + "&from=" + from).assertRefused(400, "10.0.0.7"));
    }

    @Test
    void aQuotaIsSetAndRemoved() {
        Map<String, String> entity = Map.of("client-id", "throttled");
        ROOT.call("POST quota", Map.of("entity", entity, "limits", Map.of("producer_byte_rate", "1,000")))
                .assertRefused(400, "no commas");
        ROOT.call(
                        "POST quota",
                        Map.of(
                                "entity",
                                entity,
                                "limits",
                                Map.of("producer_byte_rate", " 1000 ", "consumer_byte_rate", "")))
                .ok();
        assertThat(ROOT.get("quotas?search=throttled").at("/rows/0/limits").toString())
                .isEqualTo("{\"producer_byte_rate\":1000.0}");

        ROOT.call("POST quota", Map.of("entity", entity, "limits", Map.of("producer_byte_rate", "")))
                .ok();
        assertThat(ROOT.get("quotas?search=throttled").get("rows")).isEmpty();
        assertThat(byRoot("client-id=throttled")).containsExactly("quota.alter success", "quota.alter success");
    }

    @Test
    void onlyANamedConsumerAnswersAProposal() {
        Console consumer = ROOT.newUser("billing", "developer:agreed-*");
        REGISTRY.register("agreed-value", "\"int\"");
        REGISTRY.put("/subjects/agreed-value/consumers", Map.of("consumers", List.of("User:billing")))
                .ok();
        String proposal = REGISTRY.offer("agreed-value", Map.of("schema", "\"long\""))
                .json()
                .get("proposal")
                .asText();

        assertThat(consumer.get("schema/differences?name=agreed-value&from=1&to=" + proposal)
                        .toString())
                .isEqualTo("[{\"left\":\"\\\"int\\\"\",\"right\":\"\\\"long\\\"\"}]");
        ROOT.call("POST schema/approve?name=agreed-value", Map.of("proposal", proposal))
                .assertRefused(403, "consumer");
        consumer.call("POST schema/approve?name=agreed-value", Map.of("proposal", proposal))
                .ok();

        assertThat(REGISTRY.offer("agreed-value", Map.of("schema", "\"long\""))
                        .ok()
                        .get("version")
                        .asInt())
                .isEqualTo(2);
        NODE.awaitEvent("schema.approve", "User:billing", "success");
    }
}
