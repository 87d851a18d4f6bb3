package io.corvid.connect.rest;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.kafka.connect.runtime.rest.errors.ConnectRestException;

/** Reads a request's body before Kafka does, whose answer to a wrong one is status 500 and a quotation from it. */
final class Bodies {
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

    private Bodies() {}

    static JsonNode read(Route route, InputStream content) throws IOException {
        JsonNode body;
        try {
            body = JSON.readTree(content);
        } catch (JacksonException e) {
            throw refusal("The body is not valid JSON"
                    + (e.getLocation() == null ? "" : " at " + e.getLocation().offsetDescription()) + ".");
        }
        if (!body.isObject()) {
            throw refusal("The body must be a JSON object.");
        }
        if (route == Route.CREATE) {
            checkNewConnector(body);
        } else if (route != Route.ALTER_OFFSETS) {
            checkSettings(body);
        }
        return body;
    }

    private static void checkNewConnector(JsonNode body) {
        if (body.path("name").isContainerNode() || !body.path("config").isObject()) {
            throw refusal("The body must have the connector's \"name\", and its settings as the object \"config\".");
        }
        checkSettings(body.path("config"));
    }

    private static void checkSettings(JsonNode settings) {
        for (Map.Entry<String, JsonNode> setting : settings.properties()) {
            if (setting.getValue().isContainerNode()) {
                throw refusal("The value of \"" + setting.getKey() + "\" must be text. Write a list with commas, and "
                        + "send settings with no object around them unless you POST to /connectors.");
            }
        }
    }

    static byte[] bytesOf(JsonNode body) throws IOException {
        return JSON.writeValueAsBytes(body);
    }

    private static ConnectRestException refusal(String message) {
        return new ConnectRestException(Status.BAD_REQUEST, message);
    }
}
