package io.corvid.serde.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.util.ClassSecurityValidator;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroSerdeTest {
    private static final Schema PAIR = record("{'name':'a','type':'string'},{'name':'b','type':'string'}");
    private static final GenericRecord VALUE =
            new GenericRecordBuilder(PAIR).set("a", "x").set("b", "y").build();

    private final FakeRegistry registry = new FakeRegistry();

    @AfterEach
    void stop() {
        registry.close();
    }

    private static Schema record(String fields) {
        return new Schema.Parser()
                .parse(("{'type':'record','name':'n.R','fields':[" + fields + "]}").replace('\'', '"'));
    }

    private String written(Object value, Object... settings) {
        return HexFormat.of().formatHex(registry.serde(settings).serializer().serialize("t", value));
    }

    private Object read(String hex, Object... settings) {
        return registry.serde(settings)
                .deserializer()
                .deserialize("t", HexFormat.of().parseHex(hex));
    }

    @Test
    void aRecordIsItsIdAndItsDatumAndTheRegistryIsAskedOnce() {
        SchemaSerde<Object> serde = registry.serde("normalize.schemas", "TRUE ");
        for (int i = 0; i < 3; i++) {
            byte[] bytes = serde.serializer().serialize("t", VALUE);
            assertThat(bytes).asHexString().isEqualTo("000000000102780279");
            assertThat(serde.deserializer().deserialize("t", bytes)).isEqualTo(VALUE);
        }
        assertThat(registry.requests)
                .containsExactly(
                        "POST /subjects/t-value/versions?normalize=true", "GET /schemas/ids/1?subject=t-value");
    }

    @Test
    void primitivesComeBackAsTheyWentAndNullsPass() {
        for (Object value : List.of("текст", true, 1, 2L, 3f, 4d, new byte[] {5}, new byte[0])) {
            assertThat(read(written(value))).isEqualTo(value);
        }
        assertThat(registry.serde().serializer().serialize("t", null)).isNull();
        assertThat(registry.serde().deserializer().deserialize("t", null)).isNull();
    }

    @Test
    void bytesHaveNoLength() {
        ByteBuffer buffer = ByteBuffer.wrap(new byte[] {1, 2, 3}).position(1);

        assertThat(written(buffer)).isEqualTo("00000000010203");
        assertThat(buffer.position()).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "TopicNameStrategy, t-key",
        "io.confluent.kafka.serializers.subject.RecordNameStrategy, n.R",
        "TopicRecordNameStrategy, t-n.R"
    })
    void theStrategyNamesTheSubject(String strategy, String subject) {
        SchemaSerializer<Object> keys = new SchemaSerializer<>();
        keys.configure(registry.settings("key.subject.name.strategy", strategy), true);
        keys.serialize("t", VALUE);

        assertThat(registry.requests).containsExactly("POST /subjects/" + subject + "/versions");
    }

    @Test
    void aPrimitiveHasNoRecordName() {
        assertThatThrownBy(() -> written("x", "value.subject.name.strategy", "RecordNameStrategy"))
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining("needs the record's name");
    }

    @Test
    void theIdCanTravelInAHeaderWhichAPrefixThenReplaces() {
        SchemaSerde<Object> serde = registry.serde(
                "value.schema.id.serializer", "io.confluent.kafka.serializers.schema.id.HeaderSchemaIdSerializer");
        RecordHeaders headers = new RecordHeaders();
        byte[] bare = serde.serializer().serialize("t", headers, VALUE);

        assertThat(bare).asHexString().isEqualTo("02780279");
        assertThat(headers.lastHeader("__value_schema_id").value())
                .asHexString()
                .isEqualTo("0100000000000000070000000000000001");
        assertThat(serde.deserializer().deserialize("t", headers, bare)).isEqualTo(VALUE);

        RecordHeaders sent = new RecordHeaders(headers.toArray());
        sent.setReadOnly();
        assertThat(serde.serializer().serialize("t", sent, VALUE)).isEqualTo(bare);

        byte[] prefixed = registry.serde().serializer().serialize("t", headers, "other");
        assertThat(headers).isEmpty();
        assertThat(serde.deserializer().deserialize("t", headers, prefixed)).isEqualTo("other");
    }

    @Test
    void withoutAutoRegistrationOnlyARegisteredSchemaIsWritten() {
        assertThatThrownBy(() -> written(VALUE, "auto.register.schemas", false))
                .hasMessageContainingAll("topic t", "not registered under subject t-value");
        registry.add("t-value", "AVRO", PAIR.toString());

        assertThat(written(VALUE, "auto.register.schemas", false)).startsWith("0000000001");
    }

    @Test
    void theLatestSchemaTakesFieldsByNameOrRefuses() {
        Object[] latest = {"auto.register.schemas", false, "use.latest.version", true, "latest.cache.ttl.sec", 0};
        SchemaSerde<Object> serde = registry.serde(latest);
        registry.add(
                "t-value",
                "AVRO",
                record("{'name':'b','type':'string'},{'name':'a','type':'string'},"
                                + "{'name':'c','type':'int','default':3}")
                        .toString());

        assertThat(serde.serializer().serialize("t", VALUE)).asHexString().isEqualTo("00000000010279027806");

        registry.add("t-value", "AVRO", record("{'name':'d','type':'int'}").toString());
        assertThatThrownBy(() -> serde.serializer().serialize("t", VALUE))
                .hasMessageContainingAll("does not fit", "MISSING_DEFAULT");
        assertThat(written(VALUE, "auto.register.schemas", false, "use.schema.id", 1))
                .isEqualTo("00000000010279027806");
    }

    @Test
    void theItemsOfAnArrayArePromoted() {
        String field = "{'name':'a','type':{'type':'array','items':'%s'}}";
        registry.add("t-value", "AVRO", record(field.formatted("double")).toString());
        GenericRecord floats = new GenericRecordBuilder(record(field.formatted("float")))
                .set("a", List.of(1f, 2f, 3f))
                .build();

        String hex = written(floats, "auto.register.schemas", false, "use.latest.version", true);

        assertThat(((GenericRecord) read(hex)).get("a")).isEqualTo(List.of(1d, 2d, 3d));
    }

    @Test
    void aUnionOfReferencesTakesEachOfItsRecords() {
        registry.add("pair", "AVRO", PAIR.toString());
        registry.add("t-value", "AVRO", "[\"int\",\"n.R\"]")
                .putArray("references")
                .addObject()
                .put("name", "n.R")
                .put("subject", "pair")
                .put("version", 1);

        String hex = written(VALUE, "auto.register.schemas", false, "use.latest.version", true);

        assertThat(hex).isEqualTo("00000000020202780279");
        assertThat(read(hex)).isEqualTo(VALUE);
    }

    @Test
    void referencedTypesAreRegisteredAsNames() {
        registry.add("pair", "AVRO", PAIR.toString());
        Schema outer = Schema.createRecord("Outer", null, "m", false, List.of(new Schema.Field("pair", PAIR)));
        GenericRecord value = new GenericRecordBuilder(outer).set("pair", VALUE).build();

        assertThat(read(written(value, "value.schema.references", "n.R=pair:1")))
                .isEqualTo(value);
        assertThat(registry.versions.get(1).get("schema").asText())
                .contains("\"type\":\"n.R\"")
                .doesNotContain("string");
    }

    @Test
    void aGeneratedClassReadsAnOlderVersion() {
        ClassSecurityValidator.setGlobal(
                ClassSecurityValidator.builder().add(Order.class).build());
        try {
            registry.add("t-value", "AVRO", """
                    {"type":"record","name":"io.corvid.serde.schema.Order",
                     "fields":[{"name":"item","type":"string"}]}""");

            Order order = (Order) read("00000000010278", "specific.avro.reader", true);

            assertThat(List.of(order.get("item"), order.get("count"))).containsExactly("x", 1);
            String hex = written(order, "avro.remove.java.properties", true);
            assertThat(read(hex, "specific.avro.value.type", Order.class)).isEqualTo(order);
            assertThat(registry.versions.get(1).get("schema").asText()).doesNotContain("avro.java.string");
            assertThatThrownBy(() -> read(written(VALUE), "specific.avro.reader", true))
                    .hasMessageContaining("no generated class n.R");
        } finally {
            ClassSecurityValidator.setGlobal(ClassSecurityValidator.DEFAULT);
        }
    }

    @Test
    void logicalTypesAreConvertedOnRequest() {
        GenericRecord value = new GenericRecordBuilder(
                        record("{'name':'day','type':{'type':'int','logicalType':'date'}},"
                                + "{'name':'sum','type':['null',{'type':'bytes',"
                                + "'logicalType':'decimal','precision':4,'scale':2}]}"))
                .set("day", LocalDate.ofEpochDay(3))
                .set("sum", new BigDecimal("12.34"))
                .build();

        assertThat(((GenericRecord) read(written(value))).get("day")).isEqualTo(3);
        GenericRecord converted = (GenericRecord) read(written(value), "avro.use.logical.type.converters", true);
        assertThat(List.of(converted.get("day"), converted.get("sum")))
                .containsExactly(value.get("day"), value.get("sum"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'string'                                                         | 0a61               | ends before
            'string'                                                         | feffffff0f61       | ends before
            'string'                                                         | 01                 | length of -1
            'string'                                                         | 026100             | goes on after
            ['null','int']                                                   | 04                 | index 2
            {'type':'fixed','name':'F','size':2000000000}                    | 00                 | ends before
            {'type':'array','items':'null'}                                  | 80a8d6b90700       | too many
            {'type':'map','values':'null'}                                   | 80a8d6b90700       | ends before
            {'type':'record','name':'R','fields':[{'name':'r','type':'R'}]}  | 00                 | nested more than 500
            """)
    void aDamagedDatumIsRefusedBeforeItIsBuilt(String schema, String payload, String reason) {
        registry.add("t-value", "AVRO", schema.replace('\'', '"'));

        assertThatThrownBy(() -> read("0000000001" + payload))
                .isInstanceOf(SerializationException.class)
                .hasMessageContainingAll("topic t by schema 1", reason);
    }

    @ParameterizedTest
    @CsvSource({"'', no schema id", "00000000, no schema id", "7b7d7b7d7b7d, no schema id", "0000000009, 40403"})
    void aRecordWithoutAKnownIdIsRefused(String hex, String reason) {
        assertThatThrownBy(() -> read(hex))
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining(reason);
    }
}
