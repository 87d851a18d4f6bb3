package io.corvid.serde.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.serde.schema.Definition.Language;
import io.corvid.serde.schema.internal.Answer;
import io.corvid.serde.schema.internal.Reference;
import io.corvid.serde.schema.internal.Requests;
import io.corvid.serde.schema.internal.RestClient;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The calls that serializers make to a registry, with no cache. A refusal is a {@link SerializationException}, and a
 * registry that stays out of reach a {@link TimeoutException}.
 */
final class Registry implements AutoCloseable {
    private static final int MOST_REFERENCES = 1000;

    /** The GUID is the id again if the registry is too old to have one. */
    record Registered(SchemaId id, SchemaId guid, Definition definition) {}

    private final int retries;
    private final int retryWaitMillis;
    private final String normalize;
    private final RestClient rest;

    Registry(Settings settings) {
        retries = settings.number("max.retries", 3, 0);
        retryWaitMillis = settings.number("retries.wait.ms", 1000, 0);
        normalize = settings.flag("normalize.schemas", false) ? "?normalize=true" : "";
        rest = settings.connect();
    }

    Registered register(String subject, Definition schema) {
        Answer answer = send("POST", Requests.subject(subject) + "/versions" + normalize, body(schema));
        return registered(accepted(answer, "register its schema under subject " + subject), schema);
    }

    Registered lookUp(String subject, Definition schema) {
        Answer answer = send("POST", Requests.subject(subject) + normalize, body(schema));
        if (answer.status() == 404) {
            throw new SerializationException("its schema is not registered under subject " + subject
                    + ". Register it, or set use.latest.version or auto.register.schemas to true");
        }
        return registered(accepted(answer, "look its schema up under subject " + subject), schema);
    }

    Registered latest(String subject) {
        JsonNode version = version(subject, -1);
        return registered(version, definition(version));
    }

    /** The subject tells the registry in which context to look. */
    Registered fetch(SchemaId id, String subject) {
        return fetchWith(id, "?subject=" + Requests.encode(subject));
    }

    /** Corvid's registry knows which ids of a mirrored topic are another cluster's. Others ignore the topic. */
    Registered fetchFor(SchemaId id, @Nullable String topic) {
        return fetchWith(id, topic == null ? "" : "?topic=" + Requests.encode(topic));
    }

    private Registered fetchWith(SchemaId id, String query) {
        JsonNode schema = accepted(send("GET", id.path() + query, ""), "serve " + id);
        return new Registered(id, guid(schema, id), definition(schema));
    }

    /** The texts that the references lead to, by name, each after those that it uses. */
    Map<String, String> resolve(List<Reference> references) {
        Map<String, String> texts = new LinkedHashMap<>();
        resolve(references, new HashSet<>(), texts);
        return texts;
    }

    private void resolve(List<Reference> references, Set<String> seen, Map<String, String> texts) {
        for (Reference reference : references) {
            if (seen.add(reference.name())) {
                if (seen.size() > MOST_REFERENCES) {
                    throw new SerializationException("its schema uses more than " + MOST_REFERENCES + " others");
                }
                Definition target = definition(version(reference.subject(), reference.version()));
                resolve(target.references(), seen, texts);
                texts.put(reference.name(), target.text());
            }
        }
    }

    /** A schema keeps its references after their targets are soft-deleted. */
    private JsonNode version(String subject, int version) {
        String path = Requests.subject(subject) + "/versions/" + (version < 0 ? "latest" : version + "?deleted=true");
        String name = version < 0 ? "the latest version" : "version " + version;
        return accepted(send("GET", path, ""), "serve " + name + " of subject " + subject);
    }

    private Answer send(String method, String path, String body) {
        for (int attempt = 0; ; attempt++) {
            try {
                return rest.send(method, path, body);
            } catch (IOException e) {
                if (attempt >= retries) {
                    throw new TimeoutException(
                            "No schema registry answers: " + e.getMessage()
                                    + ". Check schema.registry.url, or try again.",
                            e);
                }
            }
            try {
                Thread.sleep(retryWaitMillis);
            } catch (InterruptedException e) {
                throw new InterruptException(e);
            }
        }
    }

    private static JsonNode accepted(Answer answer, String action) {
        if (answer.succeeded()) {
            return answer.json();
        }
        String remedy = answer.status() == 401 ? ". Check basic.auth.user.info or schema.registry.ssl.keystore.*" : "";
        throw new SerializationException(
                "the registry did not " + action + " (error " + answer.errorCode() + "): " + answer.reason() + remedy);
    }

    private static String body(Definition schema) {
        return Requests.schema(schema.language().name(), schema.text(), schema.references());
    }

    private static Registered registered(JsonNode answer, Definition schema) {
        SchemaId id = new SchemaId.Numbered(required(answer, "id").asInt());
        return new Registered(id, guid(answer, id), schema);
    }

    private static SchemaId guid(JsonNode answer, SchemaId otherwise) {
        return answer.hasNonNull("guid")
                ? new SchemaId.Guid(UUID.fromString(answer.get("guid").asText()))
                : otherwise;
    }

    private static Definition definition(JsonNode answer) {
        String type = answer.path("schemaType").asText("AVRO");
        if (!type.matches("AVRO|JSON")) {
            throw new SerializationException(
                    "its schema is of type " + type + ", and only AVRO and JSON are supported");
        }
        List<Reference> references = new ArrayList<>();
        for (JsonNode each : answer.path("references")) {
            references.add(new Reference(
                    each.path("name").asText(),
                    each.path("subject").asText(),
                    each.path("version").asInt()));
        }
        return new Definition(Language.valueOf(type), required(answer, "schema").asText(), List.copyOf(references));
    }

    private static JsonNode required(JsonNode answer, String field) {
        if (!answer.hasNonNull(field)) {
            throw new SerializationException("the answer has no " + field + ". Is schema.registry.url a registry's?");
        }
        return answer.get(field);
    }

    @Override
    public void close() {
        rest.close();
    }
}
