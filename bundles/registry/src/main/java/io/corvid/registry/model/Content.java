package io.corvid.registry.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an id stands for.
 *
 * @param ruleSet only in what another registry wrote; it is kept and served, and has no effect
 */
public record Content(
        String type,
        String text,
        List<Reference> references,
        @Nullable Metadata metadata,
        @Nullable JsonNode ruleSet) {
    public static final String DEFAULT_TYPE = "AVRO";

    public Content {
        references = List.copyOf(references);
    }

    /** Reads the fields that requests and records share. What is absent or null is empty. */
    public static Content from(JsonNode json) throws JsonProcessingException {
        Reference[] references = json.hasNonNull("references")
                ? Json.MAPPER.treeToValue(json.get("references"), Reference[].class)
                : new Reference[0];
        if (Arrays.asList(references).contains(null)) {
            throw new IllegalArgumentException("a reference is null");
        }
        return new Content(
                json.hasNonNull("schemaType") ? json.get("schemaType").asText() : DEFAULT_TYPE,
                json.path("schema").asText(""),
                List.of(references),
                json.hasNonNull("metadata") ? Json.MAPPER.treeToValue(json.get("metadata"), Metadata.class) : null,
                json.hasNonNull("ruleSet") ? json.get("ruleSet") : null);
    }

    public ObjectNode writeTo(ObjectNode json) {
        json.put("schemaType", type);
        Json.put(json, "references", references);
        Json.put(json, "metadata", metadata);
        Json.put(json, "ruleSet", ruleSet);
        return json.put("schema", text);
    }

    public Content withText(String other) {
        return new Content(type, other, references, metadata, ruleSet);
    }

    public Content withReferences(List<Reference> others) {
        return new Content(type, text, others, metadata, ruleSet);
    }

    public Content withMetadata(@Nullable Metadata other) {
        return new Content(type, text, references, other, ruleSet);
    }

    /** The GUID, as other registries compute it. It can be forged, so equality is never judged by it alone. */
    public UUID fingerprint() {
        MessageDigest md5 = Digests.of("MD5");
        md5.update(text.getBytes(UTF_8));
        for (Reference reference : references) {
            md5.update(reference.name().getBytes(UTF_8));
            md5.update(reference.subject().getBytes(UTF_8));
            md5.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, reference.version()));
        }
        if (metadata != null) {
            md5.update((byte) 1);
            List<String> words = new ArrayList<>();
            metadata.tags().forEach((path, names) -> {
                words.add(path);
                words.addAll(names);
            });
            metadata.properties().forEach((key, value) -> words.addAll(List.of(key, value)));
            words.addAll(metadata.sensitive());
            words.forEach(word -> md5.update(word.getBytes(UTF_8)));
        }
        if (ruleSet != null) {
            md5.update((byte) 1);
            md5.update(Json.bytes(ruleSet));
        }
        return Digests.asUuid(md5.digest());
    }
}
