package io.corvid.serde.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.errors.RetriableException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaConverterTest {
    private final FakeRegistry registry = new FakeRegistry();

    @AfterEach
    void stop() {
        registry.close();
    }

    private SchemaConverter converter(Object... settings) {
        SchemaConverter converter = new SchemaConverter();
        converter.configure(registry.settings(settings), false);
        return converter;
    }

    private SchemaAndValue read(String type, String schema, byte[] payload) {
        int id = registry.add("t-value", type, schema.replace('\'', '"'))
                .get("id")
                .asInt();
        return converter()
                .toConnectData(
                        "t",
                        ByteBuffer.allocate(5 + payload.length)
                                .put((byte) 0)
                                .putInt(id)
                                .put(payload)
                                .array());
    }

    private SchemaAndValue readJson(String schema, String payload) {
        return read("JSON", schema, payload.replace('\'', '"').getBytes(UTF_8));
    }

    @Test
    void othersSeeAvrosOwnLogicalTypesAndDefaults() {
        Schema schema = SchemaBuilder.struct()
                .name("n.Row")
                .field("day", Date.SCHEMA)
                .field("sum", Decimal.builder(2).optional().build())
                .field(
                        "note",
                        SchemaBuilder.string().optional().defaultValue("none").build())
                .build();

        byte[] bytes = converter()
                .fromConnectData(
                        "t",
                        schema,
                        new Struct(schema)
                                .put("day", new java.util.Date(86_400_000))
                                .put("sum", new BigDecimal("0.05")));

        assertThat(bytes).asHexString().isEqualTo("00000000010202020502");
        assertThat(registry.versions.get(0).get("schema").asText())
                .contains(
                        "\"logicalType\":\"date\"",
                        "\"logicalType\":\"decimal\"",
                        "\"default\":null",
                        "[\"string\",\"null\"],\"default\":\"none\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"avro", "json"})
    void aNamedStructMayOccurTwiceAndNullsPass(String type) {
        Schema row = SchemaBuilder.struct()
                .name("n.Row")
                .optional()
                .field("sum", Decimal.schema(-2))
                .build();
        Schema change = SchemaBuilder.struct()
                .name("n.Change")
                .version(2)
                .doc("A change")
                .parameter("k", "v")
                .field("before", row)
                .field("after", row)
                .build();
        Struct value = new Struct(change).put("after", new Struct(row).put("sum", new BigDecimal("1E+2")));
        SchemaConverter converter = converter("schema.type", type);

        assertThat(converter.toConnectData("t", converter.fromConnectData("t", change, value)))
                .isEqualTo(new SchemaAndValue(change, value));
        assertThat(converter.fromConnectData("t", change, null)).isNull();
        assertThat(converter.toConnectData("t", null)).isEqualTo(SchemaAndValue.NULL);
    }

    @Test
    void avrosOtherTypesHaveTheirNearestInConnect() {
        Struct value = (Struct)
                read("AVRO", """
                {'type':'record','name':'R','fields':[
                  {'name':'e','type':{'type':'enum','name':'E','symbols':['A','B']},'default':'A'},
                  {'name':'f','type':{'type':'fixed','name':'F','size':1,
                    'logicalType':'decimal','precision':2,'scale':1}},
                  {'name':'u','type':['null','int','string']}]}""", HexFormat.of().parseHex("020f040278")).value();

        assertThat(value).hasToString("Struct{e=B,f=1.5,u=Struct{string=x}}");
        assertThat(value.schema().field("e").schema().defaultValue()).isEqualTo("A");
    }

    @Test
    void aJsonSchemaGivesAStructIfItTypesEveryValue() {
        String schema = """
                {'type':'object','required':['n'],'definitions':{'tag':{'type':['string','null']}},'properties':{
                  'n':{'type':'integer'},'d':{'type':'number','default':1.5},'absent':{'type':'boolean'},
                  'tags':{'type':'array','items':{'$ref':'#/definitions/tag'}}}}""";

        assertThat(readJson(schema, "{'n':1,'tags':['a',null]}").value())
                .hasToString("Struct{n=1,d=1.5,tags=[a, null]}");
        assertThatThrownBy(() -> readJson(schema, "{'n':1.5}"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("in n, a number does not fit");
        assertThatThrownBy(() -> readJson(schema, "{'n':1e999999999}")).isInstanceOf(DataException.class);
        assertThat(readJson("{'type':'object','properties':{'next':{'$ref':'#'}}}", "{'next':{'a':[1,2.5]}}"))
                .isEqualTo(new SchemaAndValue(null, Map.of("next", Map.of("a", List.of(1L, 2.5)))));
    }

    @Test
    void whatCannotBeConvertedIsADataError() {
        Schema one = SchemaBuilder.struct()
                .name("S")
                .optional()
                .field("a", Schema.INT32_SCHEMA)
                .build();
        Schema other = SchemaBuilder.struct()
                .name("S")
                .optional()
                .field("b", Schema.INT32_SCHEMA)
                .build();
        Map.of(
                        "two different structs are named S",
                                SchemaBuilder.struct()
                                        .field("x", one)
                                        .field("y", other)
                                        .build(),
                        "order-id",
                                SchemaBuilder.struct()
                                        .field("order-id", Schema.OPTIONAL_INT32_SCHEMA)
                                        .build())
                .forEach((reason, schema) -> assertThatThrownBy(
                                () -> converter().fromConnectData("t", schema, new Struct(schema)))
                        .isInstanceOf(DataException.class)
                        .hasMessageContaining(reason));
        assertThatThrownBy(() -> read(
                        "AVRO",
                        "{'type':'record','name':'R','fields':[{'name':'r','type':['null','R']}]}",
                        new byte[1]))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("R contains itself");
        assertThatThrownBy(
                        () -> converter("schema.type", "json").fromConnectData("t", Schema.FLOAT64_SCHEMA, Double.NaN))
                .isInstanceOf(DataException.class);
    }

    @Test
    void aRegistryThatIsDownIsRetriable() {
        registry.alwaysAnswer(503, "{}");

        assertThatThrownBy(() -> converter().toConnectData("t", new byte[5])).isInstanceOf(RetriableException.class);
    }
}
