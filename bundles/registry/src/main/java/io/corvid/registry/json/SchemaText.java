package io.corvid.registry.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads and prints the JSON of a schema, keeping the order of its keys and the digits of its numbers. */
final class SchemaText {
    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonValues.limitedFactory())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .build();

    private SchemaText() {}

    static JsonNode read(String label, String text, Scrutiny scrutiny) throws InvalidSchemaException {
        try (JsonParser parser = MAPPER.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            parser.configure(JsonParser.Feature.STRICT_DUPLICATE_DETECTION, scrutiny == Scrutiny.NEW);
            JsonNode json = MAPPER.readTree(parser);
            if (json == null || parser.nextToken() != null) {
                throw new InvalidSchemaException(label + " is empty or has text after its end. Send one JSON object.");
            }
            JsonValues.of(json); // Refuses numbers out of range.
            return json;
        } catch (StreamConstraintsException | NumberFormatException e) {
            throw new InvalidSchemaException(label + " must be made smaller: " + JsonValues.LIMITS + ".", e);
        } catch (JsonProcessingException e) {
            throw new InvalidSchemaException(
                    label + " is not JSON" + JsonValues.position(e.getLocation()) + ": " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String sorted(JsonNode json) {
        try {
            return MAPPER.writeValueAsString(json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
