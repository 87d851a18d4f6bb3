package io.corvid.console.messages;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.console.cluster.RestApi;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import io.corvid.serde.encrypted.internal.Part;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The schemas of one topic's records, as one user may see them. It is for one request. */
public final class Schemas {
    /** Binary data can look like any number of ids. */
    private static final int MOST_LOOKUPS = 50;

    private static final Map<String, String> RESOLVED = Map.of("format", "resolved");

    /** A schema that the registry has. Only one of Avro's needs to be parsed. */
    public record Known(String type, @Nullable Schema avro) {
        /** The registry was not asked, or did not answer. */
        static final Known UNTOLD = new Known("", null);

        static Known of(JsonNode answer) {
            String type = answer.path("schemaType").asText("AVRO");
            try {
                // The registry has decided what is valid.
                Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
                return new Known(
                        type,
                        type.equals("AVRO") ? parser.parse(answer.path("schema").asText()) : null);
            } catch (AvroRuntimeException e) {
                return new Known(type, null);
            }
        }
    }

    private final RestApi registry;
    private final String topic;
    private final Map<String, Optional<Known>> byId = new HashMap<>();

    private boolean givenUp;

    public Schemas(RestApi registry, String topic) {
        this.registry = registry;
        this.topic = topic;
    }

    /**
     * The id is a number or a GUID. Nothing if there is no registry here, it lacks the schema, or the user may not see
     * it.
     */
    Optional<Known> find(String id) {
        givenUp |= byId.size() >= MOST_LOOKUPS && !byId.containsKey(id);
        return givenUp ? byId.getOrDefault(id, Optional.of(Known.UNTOLD)) : byId.computeIfAbsent(id, this::lookUp);
    }

    /** It does once the registry has failed, since each further question could take as long. */
    public boolean hasGivenUp() {
        return givenUp;
    }

    private Optional<Known> lookUp(String id) {
        try {
            RestApi.Answer answer = registry.get(
                    Map.of("format", "resolved", "topic", topic), "schemas", id.matches("\\d+") ? "ids" : "guids", id);
            return Optional.of(Known.of(answer.ok()));
        } catch (IOException | Problem e) {
            givenUp = Problem.of(e).status() == 503;
            return givenUp ? Optional.of(Known.UNTOLD) : Optional.empty();
        }
    }

    /** The JSON as a serializer would write it under the latest schema of the part's subject. */
    byte[] encode(Part part, String json) throws IOException {
        JsonNode latest = registry.get(RESOLVED, "subjects", topic + "-" + part.label(), "versions", "latest")
                .ok();
        Known known = Known.of(latest);
        JsonNode value;
        try {
            value = Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw Problem.malformed("The " + part.label() + " is no JSON: " + e.getOriginalMessage() + ".");
        }
        Schema avro = known.avro();
        if (value.isMissingNode() || (avro == null && !known.type().equals("JSON"))) {
            throw Problem.malformed(
                    "Write the " + part.label() + " as JSON. The console encodes it for Avro and JSON Schema only.");
        }
        byte[] payload = avro == null ? Json.bytes(value) : JsonToAvro.encode(avro, value);
        return ByteBuffer.allocate(1 + Integer.BYTES + payload.length)
                .put((byte) 0)
                .putInt(latest.path("id").asInt())
                .put(payload)
                .array();
    }
}
