package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Unchecked;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The registry takes over a topic that other registries wrote. In JSON here an apostrophe is a quotation mark. */
class RegistryAdoptionIT {
    private static final String TOPIC = "_schemas";
    private static final String PROTOBUF =
            "syntax = \"proto3\";\npackage shop;\n\n// Größe\nmessage Order {\n  int32 id = 1;\n}\n";
    private static final String SORTED = json("{'fields':[{'name':'n','type':'int'}],'name':'R','type':'record'}");
    private static final int HIGHEST_ID = 90;

    private static Node node;
    private static Registry registry;

    /** Appends records one by one, and knows their offsets. */
    private static final class Seeder {
        private final Producer<String, String> producer;
        private long next;

        Seeder(Producer<String, String> producer) {
            this.producer = producer;
        }

        void write(String key, String value) {
            ProducerRecord<String, String> record =
                    new ProducerRecord<>(TOPIC, json(key), value == null ? null : json(value));
            next = Unchecked.get(() -> producer.send(record).get()).offset() + 1;
        }
    }

    @BeforeAll
    static void start() {
        node = new Node()
                .set("corvid.features", "broker,acl")
                .set("allow.everyone.if.no.acl.found", true)
                .set("log.cleaner.backoff.ms", 100)
                .set("log.cleaner.dedupe.buffer.size", 4 << 20);
        registry = Registry.on(node);
        node.start();
        Map<String, String> eagerlyCompacted = Map.of(
                "cleanup.policy", "compact",
                "segment.ms", "100",
                "delete.retention.ms", "100",
                "min.cleanable.dirty.ratio", "0");
        node.clients()
                .admin(admin -> admin.createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1).configs(eagerlyCompacted)))
                        .all());
        try (Producer<String, String> producer = node.clients().producer()) {
            Seeder seeder = new Seeder(producer);
            seedAsConfluent(seeder);
            seedAsKarapace(seeder);
            seedAsRedpanda(seeder);
        }
        node.cli("feature", "install", "registry").assertSucceeded();
        Poll.eventually()
                .ignoreExceptions()
                .until(() -> registry.get("/subjects").status() == 200);
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static void seedAsConfluent(Seeder topic) {
        topic.write("{'keytype':'NOOP','magic':0}", null);
        topic.write(key("orders", 1), value("orders", 1, 11, "'int'", "'deleted':true"));
        topic.write(key("orders", 2), value("orders", 2, 12, "'long'", "'offset':2,'ts':1,'deleted':false"));
        topic.write(
                key("proto", 1), value("proto", 1, HIGHEST_ID, PROTOBUF, "'schemaType':'PROTOBUF','deleted':false"));
        topic.write(
                "{'keytype':'CONFIG','subject':'orders','magic':0}",
                "{'subject':'orders','compatibilityLevel':'FULL'}");
        topic.write("{'keytype':'MODE','subject':'frozen','magic':0}", "{'subject':'frozen','mode':'READONLY'}");
        topic.write(
                "{'keytype':'CONTEXT','tenant':'default','context':'.eu','magic':0}",
                "{'tenant':'default','context':'.eu'}");
        topic.write(key(":.eu:orders", 1), value(":.eu:orders", 1, 12, "'bytes'", "'deleted':false"));
        topic.write(key("rival", 1), value("rival", 1, 12, "'null'", "'deleted':false"));
        topic.write(key("never", 1), null);
        topic.write("{'keytype':'ASSOC','magic':0}", "{}");
        topic.write("not JSON", "nor this");
        topic.write(
                "{'subject':'old','version':1,'magic':0,'keytype':'SCHEMA'}",
                value("old", 1, 13, "'float'", "'deleted':false"));
    }

    private static void seedAsKarapace(Seeder topic) {
        topic.write(key("sorted", 1), value("sorted", 1, 21, SORTED, "'deleted':false"));
        topic.write(key("purged", 1), value("purged", 1, 22, "'double'", "'deleted':true"));
        topic.write(key("purged", 1), "");
        topic.write(key("retired", 1), value("retired", 1, 23, "'boolean'", "'deleted':false"));
        topic.write("{'keytype':'DELETE_SUBJECT','subject':'retired','magic':0}", "{'subject':'retired','version':1}");
        topic.write("{'keytype':'CONFIG','subject':null,'magic':0}", "{'compatibilityLevel':'FORWARD'}");
    }

    private static void seedAsRedpanda(Seeder topic) {
        String key = "{'keytype':'SCHEMA','subject':'raced','version':1,'magic':1,'seq':%d,'node':%d}";
        long contested = topic.next;
        topic.write(key.formatted(contested, 0), value("raced", 1, 31, "'string'", "'deleted':false"));
        topic.write(key.formatted(contested, 1), value("raced", 1, 31, "['null']", "'deleted':false"));
    }

    @Test
    void keepsWhatConfluentsRegistryStored() {
        assertThat(registry.get("/subjects/orders/versions").body()).isEqualTo("[2]");
        assertThat(schemaOf("11")).isEqualTo("\"int\"");
        assertThat(schemaOf("12")).isEqualTo("\"long\"");
        assertThat(schemaOf("12?subject=:.eu:orders")).isEqualTo("\"bytes\"");
        assertThat(registry.register("orders", "\"long\"")).isEqualTo(12);
        assertThat(registry.get("/config/orders").ok().get("compatibilityLevel").asText())
                .isEqualTo("FULL");
        registry.offer("frozen", Map.of("schema", "\"int\"")).assertRefused(42205);
    }

    @Test
    void servesAFormatThatItCannotParseUnchanged() {
        JsonNode version = registry.get("/subjects/proto/versions/latest").ok();

        assertThat(version.get("schemaType").asText()).isEqualTo("PROTOBUF");
        assertThat(version.get("schema").asText()).isEqualTo(PROTOBUF);
        assertThat(registry.get("/schemas/ids/" + HIGHEST_ID + "/schema").body())
                .isEqualTo(PROTOBUF);
    }

    @Test
    void keepsWhatKarapaceStored() {
        String asClientsWriteIt = json("{'type':'record','name':'R','fields':[{'name':'n','type':'int'}]}");

        assertThat(registry.register("sorted", asClientsWriteIt)).isEqualTo(21);
        assertThat(schemaOf("21")).isEqualTo(SORTED);
        registry.get("/schemas/ids/22").assertRefused(40403);
        registry.get("/subjects/retired/versions").assertRefused(40401);
        assertThat(registry.get("/subjects/retired/versions?deleted=true").body())
                .isEqualTo("[1]");
        assertThat(registry.get("/config").ok().get("compatibilityLevel").asText())
                .isEqualTo("FORWARD");
    }

    @Test
    void ignoresTheWriteThatLostARaceInRedpanda() {
        assertThat(schemaOf("31")).isEqualTo("\"string\"");
    }

    @Test
    void givesNewSchemasHigherIds() {
        assertThat(registry.registerJson("new", json("{'title':'new'}"))).isGreaterThan(HIGHEST_ID);
    }

    @Test
    @Tag("slow")
    void whatIsDeletedStaysSoAndItsIdStaysUsedAfterCompactionAndARestart() {
        int highest = registry.registerJson("brief", json("{'title':'brief'}"));
        for (String subject : List.of("old", "brief")) {
            registry.delete("/subjects/" + subject).ok();
            registry.delete("/subjects/" + subject + "?permanent=true").ok();
        }

        Poll.eventually().untilAsserted(() -> {
            // Only closed segments are compacted, and only a write closes one.
            registry.put("/config/" + Clients.uniqueName(), Map.of("compatibility", "NONE"))
                    .ok();
            assertThat(node.clients().records(TOPIC))
                    .extracting(ConsumerRecord::key)
                    .noneMatch(key -> key.contains("\"old\"") || key.contains("\"brief\""));
        });
        node.stop().start();

        registry.get("/subjects/old/versions?deleted=true").assertRefused(40401);
        registry.get("/schemas/ids/13").assertRefused(40403);
        assertThat(registry.registerJson("later", json("{'title':'later'}"))).isGreaterThan(highest);
        keepsWhatConfluentsRegistryStored();
        keepsWhatKarapaceStored();
        ignoresTheWriteThatLostARaceInRedpanda();
    }

    @Test
    void ordinaryClientsCanNoLongerChangeTheTopic() {
        Clients clients = node.clients();

        assertThatThrownBy(() -> clients.send(TOPIC, List.of("forged")))
                .hasRootCauseInstanceOf(TopicAuthorizationException.class);
        assertThatThrownBy(() -> clients.configure(ConfigResource.Type.TOPIC, TOPIC, "cleanup.policy", "delete"))
                .hasRootCauseInstanceOf(TopicAuthorizationException.class);
        assertThatThrownBy(() -> clients.admin(
                        admin -> admin.deleteTopics(List.of(TOPIC)).all()))
                .hasRootCauseInstanceOf(TopicAuthorizationException.class);
    }

    private static String schemaOf(String id) {
        return registry.get("/schemas/ids/" + id).ok().get("schema").asText();
    }

    private static String key(String subject, int version) {
        return "{'keytype':'SCHEMA','subject':'%s','version':%d,'magic':1}".formatted(subject, version);
    }

    private static String value(String subject, int version, int id, String schema, String rest) {
        return "{'subject':'%s','version':%d,'id':%d,'schema':%s,%s}"
                .formatted(subject, version, id, TextNode.valueOf(json(schema)), rest);
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
