package io.corvid.registry.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.registry.model.Json;
import io.corvid.registry.rules.Refusal;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A status, and a body that is null if there is none. A route that returns anything else means it as JSON. */
record Reply(int status, @Nullable String body) {
    static final Reply NO_CONTENT = new Reply(204, null);

    static Reply of(Object answer) {
        return answer instanceof Reply reply ? reply : new Reply(200, text(answer));
    }

    static Reply of(Refusal refusal) {
        ObjectNode json =
                Json.object().put("error_code", refusal.code().number()).put("message", refusal.getMessage());
        new TreeMap<>(refusal.details()).forEach((field, value) -> Json.put(json, field, value));
        return new Reply(refusal.code().status(), text(json));
    }

    private static String text(Object value) {
        return new String(Json.bytes(value), UTF_8);
    }
}
