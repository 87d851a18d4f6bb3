package io.corvid.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.serde.schema.internal.Answer;

/** A way to a schema registry's REST API. */
interface RegistryLink {
    /**
     * Returns an answer of any status.
     *
     * @param body empty if there is none
     * @throws Failure if no answer comes
     */
    Answer send(String method, String path, String body);

    default Answer get(String path) {
        return send("GET", path, "");
    }

    /** By way of the node's admin socket. */
    static RegistryLink through(NodeClient node) {
        return (method, path, body) -> {
            StringBuilder line = new StringBuilder();
            node.run(line::append, "schema", method, path, body);
            JsonNode reply = new Answer(200, line.toString()).json();
            return new Answer(reply.path("status").asInt(), reply.path("body").asText());
        };
    }
}
