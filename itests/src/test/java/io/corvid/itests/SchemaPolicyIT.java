package io.corvid.itests;

import static io.corvid.itests.support.Payloads.AVRO;
import static io.corvid.itests.support.Payloads.CUT_SHORT;
import static io.corvid.itests.support.Payloads.VALID;
import static io.corvid.itests.support.Payloads.batch;
import static io.corvid.itests.support.Payloads.framed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.StrictLoad;
import io.corvid.itests.support.Wire;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The registry's policies, {@code schema-id} and {@code schema}, on one broker. */
@ParameterizedClass
@MethodSource("io.corvid.itests.support.Network#bothServers")
class SchemaPolicyIT {
    private static final String JSON = """
            {"title":"Order","type":"object","properties":{"count":{"type":"integer"}},"required":["count"]}""";

    private static Node node;
    private static Registry registry;

    @Parameter
    private Network network;

    private Wire wire;
    private String topic;

    @BeforeParameterizedClassInvocation
    static void start(Network network) {
        node = new Node()
                .on(network)
                .set("corvid.features", "broker,acl,registry")
                .set("allow.everyone.if.no.acl.found", true);
        registry = Registry.on(node);
        node.start();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        node.close();
    }

    @BeforeEach
    void connect() {
        topic = node.clients().topic();
        wire = Wire.to(node, "PLAINTEXT");
    }

    @AfterEach
    void disconnect() {
        wire.close();
    }

    private void setPolicy(String... words) {
        node.cli("policy", "set", topic, List.of(words)).assertSucceeded();
    }

    private void assertAccepted(MemoryRecords batch) {
        PartitionProduceResponse answer = wire.offer(topic, batch);
        assertThat(Errors.forCode(answer.errorCode())).as(answer.errorMessage()).isEqualTo(Errors.NONE);
    }

    private void assertRefused(MemoryRecords batch, String... reason) {
        PartitionProduceResponse answer = wire.offer(topic, batch);
        assertThat(Errors.forCode(answer.errorCode())).as(answer.errorMessage()).isEqualTo(Errors.INVALID_RECORD);
        assertThat(answer.errorMessage()).contains(reason);
    }

    @Test
    void anAvroPayloadMustBeValidAndEndAtItsLastByte() {
        int id = registry.register(topic + "-value", AVRO);
        setPolicy("schema");

        assertRefused(batch(id, CUT_SHORT), "Record 0 breaks the policy schema", "not valid under the schema id " + id);
        assertRefused(batch(id, new byte[] {0x02, 'a', 0}), "not valid");
        assertThat(node.clients().values(topic)).isEmpty();

        assertAccepted(batch(id, VALID));
        assertAccepted(batch(null, null));
        assertThat(node.clients().values(topic)).hasSize(2);
    }

    @Test
    void aJsonPayloadMustBeValid() {
        int id = registry.registerJson(topic + "-value", JSON);
        setPolicy("schema");

        assertAccepted(batch(id, "{\"count\":1}".getBytes(UTF_8)));
        assertRefused(batch(id, "{\"count\":\"one\"}".getBytes(UTF_8)), "count");
        assertRefused(batch(id, "{\"count\":1} {}".getBytes(UTF_8)), "not valid");
    }

    @Test
    void schemaIdAsksOnlyThatTheIdIsOfTheTopicsSubject() {
        int avro = registry.register("another-value", AVRO);
        setPolicy("schema-id");
        assertRefused(batch(avro, VALID), "not registered under the subject " + topic + "-value");

        registry.register(topic + "-value", AVRO);

        assertAccepted(batch("no schema".getBytes(UTF_8), framed(avro, CUT_SHORT)));
        assertRefused(batch(999_999, VALID), "id 999999");
        assertRefused(batch(null, "plain text".getBytes(UTF_8)), "does not begin with a schema's id");
        assertRefused(batch(null, new byte[0]), "does not begin with a schema's id");
    }

    @Test
    @Tag("slow")
    void aDeletedSchemaServesUntilItIsDeletedForGood() {
        int id = registry.register(topic + "-value", AVRO);
        setPolicy("schema-id");

        registry.delete("/subjects/" + topic + "-value").ok();
        assertAccepted(batch(id, VALID));
        registry.delete("/subjects/" + topic + "-value?permanent=true").ok();
        assertRefused(batch(id, VALID), "not registered");
    }

    @Test
    void keysAreCheckedOnRequestAndAnIdMayBeInAHeader() {
        int ofKeys = registry.register(topic + "-key", "\"int\"");
        int ofValues = registry.register(topic + "-value", AVRO);
        UUID guid = UUID.fromString(
                registry.get("/schemas/ids/" + ofValues).ok().get("guid").asText());
        Header byGuid = new RecordHeader(
                "__value_schema_id",
                ByteBuffer.allocate(17)
                        .put((byte) 1)
                        .putLong(guid.getMostSignificantBits())
                        .putLong(guid.getLeastSignificantBits())
                        .array());
        Header byId = new RecordHeader("__key_schema_id", framed(ofKeys, new byte[0]));
        byte[] one = {0x02};
        setPolicy("schema", "--keys");

        assertAccepted(batch(framed(ofKeys, one), framed(ofValues, VALID)));
        assertAccepted(batch(null, framed(ofValues, VALID)));
        assertRefused(batch(framed(ofValues, VALID), null), "its key", topic + "-key");
        assertRefused(batch(framed(ofKeys, VALID), framed(ofValues, VALID)), "its key is not valid");

        assertAccepted(batch(one, VALID, byId, byGuid));
        assertRefused(batch(one, CUT_SHORT, byId, byGuid), "its value is not valid", guid.toString());
        // A consumer goes by the header, so a good prefix does not make up for it.
        assertRefused(
                batch(null, framed(ofValues, VALID), new RecordHeader("__value_schema_id", new byte[] {9})),
                "its header __value_schema_id");
    }

    @Test
    void subjectsMayBeNamedAfterTheRecord() {
        int avro = registry.register("com.shop.R", AVRO);
        int json = registry.registerJson(topic + "-Order", JSON);
        int nameless = registry.register(topic + "-value", "\"null\"");
        byte[] order = framed(json, "{\"count\":1}".getBytes(UTF_8));
        setPolicy("schema", "--strategy", "topic-record", "--key-strategy", "record");

        assertAccepted(batch(framed(avro, VALID), order));
        assertRefused(batch(avro, VALID), "the subject " + topic + "-com.shop.R");
        assertRefused(batch(order, order), "its key", "the subject Order");
        assertRefused(batch(nameless, new byte[0]), "no record name");
    }

    @Test
    void noClientCanWriteASchemaPastTheRegistry() {
        registry.register(topic + "-value", AVRO);

        assertThat(wire.write("_schemas")).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
        node.cli("policy", "set", "_schemas", "schema").assertFailedWith("internal topic");
    }

    @Test
    @Tag("slow")
    void replacingTheRegistryFailsNoProduceAndLetsNothingThrough() {
        int id = registry.register(topic + "-value", AVRO);
        setPolicy("schema");
        StrictLoad load = new StrictLoad();
        Map.of(
                        batch(id, VALID),
                        Errors.NONE,
                        batch(id, CUT_SHORT),
                        Errors.INVALID_RECORD,
                        batch(999_999, VALID),
                        Errors.INVALID_RECORD)
                .forEach((batch, expected) -> {
                    Wire own = Wire.to(node, "PLAINTEXT");
                    load.repeat(
                            () -> assertThat(Errors.forCode(
                                            own.offer(topic, batch).errorCode()))
                                    .isEqualTo(expected),
                            own);
                });

        try (load) {
            load.awaitProgress();
            node.cli("bundle", "restart", "registry").assertSucceeded();
            load.awaitProgress();
            node.cli("bundle", "install", Archive.shared().bundle("registry")).assertSucceeded();
            load.awaitProgress();
        }
        assertThat(node.clients().values(topic)).containsOnly(new String(framed(id, VALID), UTF_8));
    }
}
