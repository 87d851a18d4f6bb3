package io.corvid.serde.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JsonSerdeTest {
    private static final String SCHEMA = "{\"title\":\"Item\",\"type\":\"object\"}";

    public record Item(String name) {}

    private final FakeRegistry registry = new FakeRegistry();

    @AfterEach
    void stop() {
        registry.close();
    }

    private Object read(String payload, Object... settings) {
        registry.add("t-value", "JSON", SCHEMA);
        return registry.serde(settings).deserializer().deserialize("t", ("\0\0\0\0\1" + payload).getBytes(UTF_8));
    }

    @Test
    void anObjectIsWrittenByTheConfiguredSchemaAndNamedByItsTitle() {
        SchemaSerde<Object> serde = registry.serde(
                "value.json.schema",
                "\uFEFF" + SCHEMA.replace(",", ",\r\n"),
                "value.subject.name.strategy",
                "RecordNameStrategy",
                "json.value.type",
                Item.class.getName());

        byte[] bytes = serde.serializer().serialize("t", new Item("я"));

        assertThat(bytes).asString(UTF_8).isEqualTo("\0\0\0\0\1{\"name\":\"я\"}");
        assertThat(serde.deserializer().deserialize("t", bytes)).isEqualTo(new Item("я"));
        assertThat(registry.versions.get(0).get("subject").asText()).isEqualTo("Item");
        assertThat(registry.versions.get(0).get("schema").asText()).isEqualTo(SCHEMA);
    }

    @Test
    void aTreeKeepsItsDecimalsAndNeedsASchema() {
        Object tree = read("{\"sum\":0.10000000000000000010}");

        assertThat(registry.serde("use.latest.version", true).serializer().serialize("t", tree))
                .asString(UTF_8)
                .isEqualTo("\0\0\0\0\1{\"sum\":0.10000000000000000010}");
        assertThatThrownBy(() -> registry.serde().serializer().serialize("t", tree))
                .hasMessageContaining("Set value.json.schema");
    }

    @Test
    void unknownPropertiesFailUnlessAllowed() {
        String newer = "{\"name\":\"a\",\"size\":1}";

        assertThatThrownBy(() -> read(newer, "json.value.type", Item.class)).hasMessageContaining("size");
        assertThat(read(newer, "json.value.type", Item.class, "json.fail.unknown.properties", false))
                .isEqualTo(new Item("a"));
    }

    @Test
    void damagedJsonIsRefused() {
        for (String payload : List.of("", "{", "{} x", "[".repeat(100_000), "9".repeat(100_000))) {
            assertThatThrownBy(() -> read(payload)).isInstanceOf(SerializationException.class);
        }
    }
}
