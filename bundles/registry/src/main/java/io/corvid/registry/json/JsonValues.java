package io.corvid.registry.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.TreeSet;
import org.json.JSONArray;
import org.json.JSONObject;
import org.jspecify.annotations.Nullable;

/**
 * JSON values in the form that everit takes, but read by Jackson, since org.json's parser accepts much that is not
 * JSON. Every number is a {@link BigDecimal} with no trailing zeros, so equal numbers look the same.
 */
final class JsonValues {
    private static final int MAX_NESTING = 200;
    private static final int MAX_TOKENS = 500_000;
    private static final int MAX_DIGITS = 1000;
    private static final int MAX_KEY_LENGTH = 50_000;

    static final String LIMITS = "JSON may have " + MAX_NESTING + " levels of nesting, " + MAX_TOKENS
            + " tokens, keys of " + MAX_KEY_LENGTH + " characters, and numbers of " + MAX_DIGITS
            + " digits with exponents up to " + MAX_DIGITS;

    /** An object has a key twice. */
    static final class RepeatedKeyException extends JsonParseException {
        private static final long serialVersionUID = 1;

        RepeatedKeyException(JsonParser parser) {
            super(parser, "A key is repeated");
        }
    }

    private JsonValues() {}

    static JsonFactory limitedFactory() {
        return JsonFactory.builder()
                // Otherwise the keys of one sender's records would stay in a table that all share.
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_NESTING)
                        .maxTokenCount(MAX_TOKENS)
                        .maxNumberLength(MAX_DIGITS)
                        .maxNameLength(MAX_KEY_LENGTH)
                        .build())
                .build();
    }

    static Object of(JsonNode json) {
        try (JsonParser parser = json.traverse()) {
            parser.nextToken();
            return read(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Reads the value that starts at the current token.
     *
     * @throws NumberFormatException if an exponent is out of range
     */
    static Object read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser.getDecimalValue());
            case VALUE_NULL -> JSONObject.NULL;
            default -> parser.getBooleanValue();
        };
    }

    /** A text that is equal for equal values, whatever the order of their keys. */
    static String identity(Object value) {
        StringBuilder text = new StringBuilder();
        identify(value, text);
        return text.toString();
    }

    static String position(@Nullable JsonLocation location) {
        return location == null ? "" : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private static JSONObject object(JsonParser parser) throws IOException {
        JSONObject object = new JSONObject();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (object.has(key)) {
                throw new RepeatedKeyException(parser);
            }
            parser.nextToken();
            object.put(key, read(parser));
        }
        return object;
    }

    private static JSONArray array(JsonParser parser) throws IOException {
        JSONArray array = new JSONArray();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.put(read(parser));
        }
        return array;
    }

    private static BigDecimal number(BigDecimal number) {
        if (Math.abs(number.precision() - 1L - number.scale()) > MAX_DIGITS) {
            throw new NumberFormatException("The exponent is out of range");
        }
        return number.stripTrailingZeros();
    }

    private static void identify(Object value, StringBuilder text) {
        if (value instanceof JSONObject object) {
            text.append('{');
            for (String key : new TreeSet<>(object.keySet())) {
                identify(key, text);
                identify(object.get(key), text);
            }
            text.append('}');
        } else if (value instanceof JSONArray array) {
            text.append('[');
            array.forEach(item -> identify(item, text));
            text.append(']');
        } else if (value instanceof String string) {
            text.append(string.length()).append('"').append(string);
        } else {
            text.append(value).append(',');
        }
    }
}
