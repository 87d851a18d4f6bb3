package io.corvid.itests;

import static io.corvid.itests.support.Payloads.VALID;
import static io.corvid.itests.support.Payloads.batch;
import static io.corvid.itests.support.Payloads.framed;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Sites;
import io.corvid.itests.support.Wire;
import io.corvid.serde.schema.SchemaDeserializer;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A mirrored topic's schemas cross with their ids, and no id changes its meaning. */
@Tag("slow")
class MirrorSchemasIT {
    @AutoClose
    private static final Sites SITES = new Sites();

    private final Registry source = SITES.primaryRegistry;
    private final Registry target = SITES.standbyRegistry;
    private final String topic = SITES.primary.clients().topic();
    private final String mirror = "primary." + topic;

    @BeforeAll
    static void start() {
        SITES.start();
    }

    /** A record with one string. */
    private static String schema(String name) {
        return """
                {"type":"record","name":"%s","fields":[{"name":"s","type":"string"}]}""".formatted(name);
    }

    private static String uniqueSchema() {
        return schema(Clients.uniqueName().replace('-', '_'));
    }

    /** Gives out ids until the registry has caught up with the other, and returns the last. */
    private static int burnIds(Registry registry, Registry other) {
        int goal = other.register(Clients.uniqueName(), uniqueSchema());
        int id;
        do {
            id = registry.register(Clients.uniqueName(), uniqueSchema());
        } while (id < goal);
        return id;
    }

    private static Errors write(Node node, String topic, int id) {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            return Errors.forCode(wire.offer(topic, batch(id, VALID)).errorCode());
        }
    }

    private void sendAndAwait(int id) {
        assertThat(write(SITES.primary, topic, id)).isEqualTo(Errors.NONE);
        Clients standby = SITES.standby.clients().with("allow.auto.create.topics", false);
        Poll.eventually().until(() -> !standby.records(mirror).isEmpty());
    }

    /** The name of the schema by which the standby's readers take the id. */
    private String readAs(String readTopic, int id, String strategy) {
        try (SchemaDeserializer<Object> reader = new SchemaDeserializer<>()) {
            reader.configure(
                    Map.of("schema.registry.url", target.url(), "value.subject.name.strategy", strategy), false);
            return ((GenericRecord) reader.deserialize(readTopic, framed(id, VALID)))
                    .getSchema()
                    .getName();
        }
    }

    @Test
    void aSchemaIsOnTheStandbyBeforeItsRecordAndItsIdIsNeverGivenAgain() {
        burnIds(source, target);
        source.put("/config/" + topic + "-value", Map.of("compatibility", "FULL"))
                .ok();
        int id = source.register(topic + "-value", schema("Order"));

        sendAndAwait(id);

        assertThat(target.get("/subjects/" + mirror + "-value/versions/1")
                        .ok()
                        .get("id")
                        .asInt())
                .isEqualTo(id);
        assertThat(target.get("/config/" + mirror + "-value").body()).contains("FULL");
        assertThat(readAs(mirror, id, "TopicNameStrategy")).isEqualTo("Order");
        assertThat(target.register(Clients.uniqueName(), uniqueSchema())).isGreaterThan(id);
        SITES.standby.awaitEvent("schema.register", mirror + "-value", "primary->standby", "success");
    }

    @Test
    void anIdThatCollidesLivesInTheSourcesContextWherePoliciesAndReadersFindIt() {
        int id = collidingId(topic + "-value", "Payment");
        SITES.primary.cli("policy", "set", topic, "schema").assertSucceeded();

        sendAndAwait(id);

        assertThat(target.get("/subjects/:.primary:" + mirror + "-value/versions/1")
                        .ok()
                        .get("id")
                        .asInt())
                .isEqualTo(id);
        assertThat(readAs(mirror, id, "TopicNameStrategy")).isEqualTo("Payment");
        assertThat(readAs("local", id, "TopicNameStrategy")).startsWith("test_");
        SITES.standby.awaitEvent("policy.set", mirror, "success");
        assertThat(write(SITES.standby, mirror, id)).isEqualTo(Errors.NONE);
        assertThat(write(SITES.standby, mirror, id - 1)).isEqualTo(Errors.INVALID_RECORD);
        SITES.flow.awaitDifference("Schema " + id + " in " + mirror, ".primary");
        target.offer(":.primary:other-value", Map.of("schema", uniqueSchema())).assertRefused(42205, "a mirror");
    }

    @Test
    void aSchemaUnderItsRecordsNameCrossesWithTheRecordsThatUseIt() {
        int id = collidingId("Refund", "Refund");

        sendAndAwait(id);

        assertThat(readAs(mirror, id, "RecordNameStrategy")).isEqualTo("Refund");
        assertThat(readAs("local", id, "RecordNameStrategy")).startsWith("test_");
    }

    @Test
    void referencesCrossToo() {
        collidingId("money", "Money");
        String invoice = """
                {"type":"record","name":"Invoice","fields":[{"name":"total","type":"Money"}]}""";
        List<?> references = List.of(Map.of("name", "Money", "subject", "money", "version", 1));
        int id = source.offer(topic + "-value", Map.of("schema", invoice, "references", references))
                .ok()
                .get("id")
                .asInt();

        sendAndAwait(id);

        assertThat(readAs(mirror, id, "TopicNameStrategy")).isEqualTo("Invoice");
    }

    /** Registers on the source, under an id that the standby has just given to a schema of its own. */
    private int collidingId(String subject, String name) {
        int last = burnIds(source, target);
        while (target.register(Clients.uniqueName(), uniqueSchema()) <= last) {
            continue;
        }
        return source.register(subject, schema(name));
    }
}
