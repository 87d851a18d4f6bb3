package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Registry;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The REST protocol, as clients of other registries expect it. Each test has a context or subjects of its own. */
class RegistryProtocolIT {
    private static final String OPEN = "{\"type\":\"object\",\"properties\":{\"a\":{\"type\":\"string\"}%s}%s}";
    private static final String B = ",\"b\":{\"type\":\"string\"}";

    private static Node node;
    private static Registry root;

    private final String context = "." + Clients.uniqueName();
    private final Registry registry = new Registry(root.url() + "/contexts/" + context);

    @BeforeAll
    static void start() {
        node = new Node().set("corvid.features", "broker,registry");
        root = Registry.on(node);
        node.start();
        assertThat(root.get("/subjects").ok()).isEmpty();
        root.get("/schemas/ids/1").assertRefused(40403, "Schema 1 not found");
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static String record(String fields) {
        return "{\"type\":\"record\",\"name\":\"R\",\"fields\":[" + fields + "]}";
    }

    private static Map<String, String> schema(String text) {
        return Map.of("schema", text);
    }

    private void level(String subject, String level) {
        registry.put("/config/" + subject, Map.of("compatibility", level)).ok();
    }

    @Test
    void aSchemaIsStoredCanonicallyAndFoundEveryWay() {
        String subject = "a/b c+ü";
        String path = "/subjects/" + Registry.encode(subject);
        JsonNode made = root.offer(subject, schema("\uFEFF{ \"type\" :\r\n\"string\" }"))
                .ok();
        int id = made.get("id").asInt();
        String guid = "095d71cf-1255-6b9d-5e33-0ad575b3df5d";

        assertThat(made.get("guid").asText()).isEqualTo(guid);
        assertThat(root.register("another", "\"string\"")).isEqualTo(id);
        assertThat(root.get("/schemas/ids/" + id).ok().get("schema").asText()).isEqualTo("\"string\"");
        assertThat(root.get("/schemas/ids/" + id + "/schema").body()).isEqualTo("\"string\"");
        assertThat(root.get("/schemas/guids/" + guid).ok().get("schemaType").asText())
                .isEqualTo("AVRO");
        assertThat(root.get("/schemas/guids/" + guid + "/ids").body())
                .contains("{\"context\":\".\",\"id\":" + id + "}");
        assertThat(root.get("/schemas/ids/" + id + "/subjects").ok())
                .extracting(JsonNode::asText)
                .contains(subject, "another");
        assertThat(root.get(path + "/versions/").body()).isEqualTo("[1]");
        assertThat(root.get(path + "/versions/LATEST").ok())
                .isEqualTo(root.post(path, schema("{\"type\":\"string\"}")).ok());
        assertThat(root.get(path + "/versions/-1").ok().get("ts")).isEqualTo(made.get("ts"));
        assertThat(root.get("/schemas?subjectPrefix=a%2F").ok())
                .extracting(row -> row.get("subject").asText())
                .containsExactly(subject);
        root.post(path, schema("\"int\"")).assertRefused(40403, "Schema not found");
        root.get(path + "/versions/2").assertRefused(40402, "Version 2 not found.");
        root.get(path + "/versions/0").assertRefused(42202, "The specified version '0' is not a valid version id");
        root.get("/subjects/none/versions").assertRefused(40401, "Subject 'none' not found.");
    }

    @Test
    void theHttpLayerAnswersAsClientsExpect() {
        assertThat(root.get("/").body()).isEqualTo("{}");
        assertThat(root.get("/schemas/types").body()).isEqualTo("[\"AVRO\",\"JSON\"]");
        assertThat(root.get("/associations/resources/-/t?resourceType=topic").body())
                .isEqualTo("[]");
        assertThat(root.get("/v1/metadata/id")
                        .ok()
                        .at("/scope/clusters/kafka-cluster")
                        .asText())
                .isEqualTo(node.clients().admin(admin -> admin.describeCluster().clusterId()));
        assertThat(root.get("/").contentType()).isEqualTo("application/vnd.schemaregistry.v1+json");
        assertThat(root.withHeader("accept", "text/html, application/json; q=.9, *; q=.2")
                        .get("/")
                        .contentType())
                .isEqualTo("application/json");
        root.withHeader("accept", "text/html").get("/").assertRefused(406, "HTTP 406 Not Acceptable");
        root.withHeader("content-type", "text/plain")
                .offer("s", schema("\"int\""))
                .assertRefused(415, "HTTP 415");
        root.get("/nothing").assertRefused(404, "HTTP 404 Not Found");
        root.delete("/subjects").assertRefused(405);
        root.post("/subjects/s/versions", "{").assertRefused(400, "not JSON");
        root.post("/subjects/s/versions", "").assertRefused(422);
    }

    @Test
    void aTransitiveLevelNamesTheVersionThatBreaks() {
        level("s", "backward_transitive");
        registry.register("s", record(""));
        registry.register("s", record("{\"name\":\"n\",\"type\":\"int\",\"default\":0}"));
        Map<String, String> candidate = schema(record("{\"name\":\"n\",\"type\":\"int\"}"));

        assertThat(registry.post("/compatibility/subjects/s/versions/latest", candidate)
                        .body())
                .isEqualTo("{\"is_compatible\":true}");
        JsonNode verdict = registry.post("/compatibility/subjects/s/versions?verbose=true", candidate)
                .ok();
        assertThat(verdict.get("is_compatible").asBoolean()).isFalse();
        assertThat(verdict.at("/differences/0/version").asInt()).isOne();
        registry.offer("s", candidate)
                .assertRefused(409, "READER_FIELD_MISSING_DEFAULT_VALUE", "{oldSchemaVersion: 1}", "default");
        registry.post("/compatibility/subjects/s/versions/7", candidate).assertRefused(40402);
        assertThat(registry.post("/compatibility/subjects/new/versions/latest", candidate)
                        .body())
                .contains("true");
        assertThat(registry.post("/compatibility/subjects/s/versions?verbose=true", schema("{"))
                        .body())
                .contains("false", "Invalid schema");
        assertThat(registry.post("/subjects/s/versions?force=true", candidate)
                        .ok()
                        .get("version")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void anOpenJsonObjectGainsAPropertyOnlyWhenLenient() {
        String closed = ",\"additionalProperties\":false";
        registry.registerJson("open", OPEN.formatted("", ""));
        registry.registerJson("closed", OPEN.formatted("", closed));
        Map<String, String> wider = Map.of("schemaType", "JSON", "schema", OPEN.formatted(B, ""));

        registry.offer("open", wider).assertRefused(409, "#/properties/b", "LENIENT");
        registry.offer("open", schema("\"int\"")).assertRefused(409, "SCHEMA_TYPE_CHANGED");
        registry.offer(
                        "closed",
                        Map.of("schemaType", "JSON", "schema", OPEN.formatted(B, closed + ",\"required\":[\"b\"]")))
                .assertRefused(409);
        registry.registerJson("closed", OPEN.formatted(B, closed));
        registry.put("/config/open", Map.of("compatibilityPolicy", "LENIENT")).ok();
        registry.offer("open", wider).ok();
    }

    @Test
    void aDecimalThatChangesItsScaleIsRefusedOrLogged() {
        String decimal = record("{\"name\":\"d\",\"type\":{\"type\":\"bytes\",\"logicalType\":\"decimal\","
                + "\"precision\":9,\"scale\":%d}}");
        registry.register("s", decimal.formatted(2));
        registry.put("/config/s", Map.of("compatibilityPolicy", "LOGICAL")).ok();
        registry.offer("s", schema(decimal.formatted(4))).assertRefused(409, "scale");

        registry.delete("/config/s").ok();
        registry.register("s", decimal.formatted(4));
        Poll.eventually()
                .untilAsserted(() -> assertThat(node.log("server.log"))
                        .contains("Version 2 of :" + context + ":s is accepted, although"));
    }

    @Test
    void anEarlierSchemaKeepsItsIdAndDoesNotBecomeLatest() {
        level("s", "NONE");
        assertThat(Stream.of("\"int\"", "\"long\"", "\"int\"").map(text -> registry.register("s", text)))
                .containsExactly(1, 2, 1);
        assertThat(registry.get("/subjects/s/versions/latest")
                        .ok()
                        .get("version")
                        .asInt())
                .isEqualTo(2);

        JsonNode again =
                registry.offer("s", Map.of("schema", "\"int\"", "version", -1)).ok();
        assertThat(again.at("/metadata/properties/confluent:version").asText()).isEqualTo("3");
        assertThat(registry.offer("s", Map.of("schema", "\"int\"", "version", -1))
                        .ok())
                .isEqualTo(again);
        registry.offer("s", Map.of("schema", "\"float\"", "version", 9)).assertRefused(42201, "Ask for 4");
    }

    @Test
    void deletesAreSoftFirstAndAnIdIsNeverReused() {
        level("s", "NONE");
        registry.register("s", "\"int\"");
        registry.register("s", "\"long\"");
        registry.delete("/subjects/s/versions/2?permanent=true").assertRefused(40407);
        assertThat(registry.delete("/subjects/s/versions/latest").body()).isEqualTo("2");
        registry.delete("/subjects/s/versions/2").assertRefused(40406);
        assertThat(registry.get("/subjects/s/versions?deleted=true&deletedAsNegative=true")
                        .body())
                .isEqualTo("[1,-2]");
        assertThat(registry.get("/schemas/ids/2/versions").body()).isEqualTo("[]");
        assertThat(registry.register("s", "\"long\"")).isEqualTo(2);
        assertThat(registry.get("/subjects/s/versions?deleted=true").body()).isEqualTo("[1,3]");

        registry.delete("/subjects/s?permanent=true").assertRefused(40405);
        assertThat(registry.delete("/subjects/s").body()).isEqualTo("[1,3]");
        registry.delete("/subjects/s").assertRefused(40404);
        assertThat(registry.get("/subjects?deletedOnly=true").body()).isEqualTo("[\":" + context + ":s\"]");
        root.delete("/contexts/" + context).assertRefused(42211);
        registry.delete("/subjects/s?permanent=true").ok();
        registry.get("/config/s").assertRefused(40408);
        registry.get("/schemas/ids/2").assertRefused(40403);
        assertThat(root.delete("/contexts/" + context).status()).isEqualTo(204);
        assertThat(root.get("/contexts").body()).doesNotContain("\"" + context + "\"");
        assertThat(registry.register("s", "\"long\"")).isEqualTo(3);
    }

    @Test
    void referencesResolveAndKeepTheirTargets() {
        String inner = "{\"type\":\"fixed\",\"name\":\"F\",\"size\":1}";
        Map<String, Object> outer = Map.of(
                "schema",
                record("{\"name\":\"f\",\"type\":\"F\"}"),
                "references",
                List.of(Map.of("name", "F", "subject", "inner", "version", -1)));
        registry.offer("outer", outer).assertRefused(42201, "\"inner\"", "Register that first");
        registry.register("inner", inner);

        assertThat(registry.offer("outer", outer)
                        .ok()
                        .at("/references/0/version")
                        .asInt())
                .isOne();
        String inlined = registry.get("/schemas/ids/2/schema?format=resolved").body();
        assertThat(inlined).contains(inner);
        assertThat(registry.register("outer", inlined)).isEqualTo(2);
        assertThat(registry.get("/subjects/inner/versions/1/referencedby").body())
                .isEqualTo("[2]");
        registry.delete("/subjects/inner").assertRefused(42206, "One or more references exist to the schema");
        registry.delete("/subjects/outer").ok();
        registry.delete("/subjects/inner").ok();
        registry.delete("/subjects/inner?permanent=true").assertRefused(42206);
        assertThat(registry.get("/schemas/ids/2/schema?format=resolved").body()).isEqualTo(inlined);
    }

    @Test
    void configIsMergedInheritedAndAliased() {
        level("", "FULL");
        assertThat(registry.put(
                                "/config/s",
                                Map.of(
                                        "normalize",
                                        true,
                                        "defaultMetadata",
                                        Map.of("properties", Map.of("owner", "a"))))
                        .ok()
                        .has("normalize"))
                .isTrue();
        assertThat(registry.get("/config/s?defaultToGlobal=true")
                        .ok()
                        .get("compatibilityLevel")
                        .asText())
                .isEqualTo("FULL");
        assertThat(root.get("/config").body()).isEqualTo("{\"compatibilityLevel\":\"BACKWARD\"}");
        int id = registry.registerJson("s", "{\"type\":\"string\",\"title\":\"T\"}");
        assertThat(registry.registerJson("s", "{\"title\":\"T\",\"type\":\"string\"}"))
                .isEqualTo(id);
        assertThat(registry.get("/subjects/s/metadata?key=owner&value=a")
                        .ok()
                        .get("schema")
                        .asText())
                .startsWith("{\"title\"");
        registry.post("/subjects/s", Map.of("schemaType", "JSON", "schema", "{\"type\":\"string\",\"title\":\"T\"}"))
                .ok();
        registry.get("/subjects/s/metadata?key=owner&value=b").assertRefused(40403);
        assertThat(registry.put("/config/s", "{\"normalize\":null,\"compatibility\":\"none\"}")
                        .body())
                .startsWith("{\"compatibility\":\"NONE\",\"defaultMetadata\"");

        registry.put("/config/other", Map.of("alias", "s")).ok();
        assertThat(registry.get("/subjects/other/versions/1").ok().get("id").asInt())
                .isEqualTo(id);
        assertThat(registry.get("/schemas?aliases=true").ok().at("/0/aliases/0").asText())
                .endsWith(":other");
    }

    @Test
    void modesGuardAndImport() {
        registry.register("s", "\"int\"");
        registry.offer("t", Map.of("schema", "\"long\"", "id", 70)).assertRefused(42205, "not in import mode");
        registry.put("/mode", Map.of("mode", "readonly")).ok();
        assertThat(registry.register("s", "\"int\"")).isOne();
        registry.offer("s", schema("\"long\"")).assertRefused(42205, "read-only");
        registry.delete("/subjects/s").assertRefused(42205);
        registry.get("/mode/s").assertRefused(40409);

        registry.put("/mode", Map.of("mode", "IMPORT")).assertRefused(42205, "force=true");
        registry.put("/mode?force=true", Map.of("mode", "IMPORT")).ok();
        registry.offer("t", schema("\"long\"")).assertRefused(42205, "import mode");
        registry.offer("t", Map.of("schema", "\"long\"", "id", 1)).assertRefused(42205, "another schema");
        Map<String, Object> imported = Map.of("schema", "\"long\"", "id", 70, "version", 5);
        assertThat(registry.offer("t", imported).ok())
                .isEqualTo(registry.offer("t", imported).ok());
        assertThat(registry.delete("/mode").body()).isEqualTo("{\"mode\":\"IMPORT\"}");
        assertThat(registry.register("u", "\"float\"")).isEqualTo(71);
        assertThat(registry.get("/subjects/t/versions").body()).isEqualTo("[5]");
    }

    @Test
    void aPlainNameThatMissesIsSoughtInOtherContexts() {
        String subject = Clients.uniqueName();
        int id = registry.register(subject, "\"double\"");

        assertThat(root.get("/subjects/" + subject + "/versions/1")
                        .ok()
                        .get("subject")
                        .asText())
                .isEqualTo(":" + context + ":" + subject);
        assertThat(root.get("/schemas/ids/" + id + "/schema?subject=" + subject).body())
                .isEqualTo("\"double\"");
        root.get("/schemas/ids/" + id + "?subject=:" + context + ":other").assertRefused(40403);
        assertThat(root.get("/subjects?subjectPrefix=:*:" + subject + "&limit=1")
                        .ok())
                .hasSize(1);
        assertThat(root.get("/subjects?subjectPrefix=" + subject).ok()).isEmpty();
    }
}
