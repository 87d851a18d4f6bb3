package io.corvid.audit.journal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** Jackson takes long to load, so it waits here for its first use. */
final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("Not plain data", e);
        }
    }

    /** A missing node if the bytes are not JSON. */
    static JsonNode parse(byte[] bytes, int from) {
        try {
            return MAPPER.readTree(bytes, from, bytes.length - from);
        } catch (IOException damaged) {
            return MAPPER.missingNode();
        }
    }
}
