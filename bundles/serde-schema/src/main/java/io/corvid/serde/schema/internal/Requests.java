package io.corvid.serde.schema.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.List;

/** The parts of a registry's requests that hold users' text. */
public final class Requests {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Requests() {}

    /** The text as one segment of a path, or as a value in a query. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public static String subject(String name) {
        return "/subjects/" + encode(name);
    }

    /** The body that registers, looks up or checks a schema. */
    public static String schema(String type, String text, List<Reference> references) {
        ObjectNode body = JSON.createObjectNode().put("schemaType", type).put("schema", text);
        if (!references.isEmpty()) {
            body.set("references", JSON.valueToTree(references));
        }
        return body.toString();
    }
}
