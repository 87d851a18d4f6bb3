package io.corvid.serde.schema.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;

/** A registry's response. */
public record Answer(int status, String body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public boolean succeeded() {
        return status / 100 == 2;
    }

    /** A missing node if the body is not JSON, as a proxy's error page is not. */
    public JsonNode json() {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    public int errorCode() {
        return json().path("error_code").asInt(status);
    }

    /** Why the request failed, with no full stop. */
    public String reason() {
        return json().path("message").asText("HTTP status " + status).replaceFirst("\\.$", "");
    }
}
