package io.corvid.serde.schema;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import org.apache.avro.generic.GenericContainer;
import org.apache.kafka.common.errors.SerializationException;

/** Makes the encoders and decoders of JSON payloads. Jackson limits their nesting and the length of numbers. */
final class JsonCodec {
    /** Keeps decimals exactly. */
    private static final ObjectMapper TREES = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /** With the application's modules, such as the one for {@code java.time}. */
    private static final ObjectMapper OBJECTS = TREES.copy().findAndRegisterModules();

    private JsonCodec() {}

    /** For a schema's text. */
    static JsonNode tree(String text) {
        try {
            return TREES.readTree(text);
        } catch (JsonProcessingException e) {
            throw new SerializationException("the schema is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    static PayloadEncoder encoder(Settings settings) {
        ObjectWriter writer = settings.flag("json.write.dates.iso8601", false)
                ? OBJECTS.writer().without(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
                : OBJECTS.writer();
        return value -> {
            if (value instanceof GenericContainer) {
                throw new SerializationException("it is an Avro value, and its schema is a JSON Schema");
            }
            return writer.writeValueAsBytes(value);
        };
    }

    static PayloadDecoder decoder(Settings settings) {
        Class<?> type = requireNonNullElse(settings.type("json." + settings.part() + ".type"), JsonNode.class);
        ObjectReader reader = settings.flag("json.fail.unknown.properties", true)
                ? OBJECTS.readerFor(type)
                : OBJECTS.readerFor(type).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
        return payload ->
                reader.readValue(payload.array(), payload.arrayOffset() + payload.position(), payload.remaining());
    }
}
