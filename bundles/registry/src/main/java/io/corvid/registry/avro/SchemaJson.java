package io.corvid.registry.avro;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Reads the JSON of a schema as Avro does, which allows comments. */
final class SchemaJson {
    /** A record takes three levels of JSON, and the innermost may have a property. */
    private static final int DEPTH = 4 * Allowance.DEPTH + 10;

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private SchemaJson() {}

    /** Measures the text before it builds anything. */
    static JsonNode read(String text, Allowance allowance) {
        allowance.spendCharacters(text.length());
        String json = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        try (JsonParser parser = MAPPER.createParser(json)) {
            while (parser.nextToken() != null) {
                allowance.spendToken();
                if (parser.getParsingContext().getNestingDepth() > DEPTH) {
                    throw new SchemaFault("The nesting is deeper than " + Allowance.DEPTH + " levels"
                            + at(parser.currentLocation()) + ". Flatten the schema.");
                }
            }
            return MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            String where = e.getLocation() == null ? "" : at(e.getLocation());
            throw new SchemaFault("The text is not JSON" + where + ": " + Place.shorten(e.getOriginalMessage(), 300)
                    + ". Correct it; even the name of a type needs its quotes.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads what Avro printed. */
    static JsonNode readPrinted(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String at(JsonLocation location) {
        return " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }
}
