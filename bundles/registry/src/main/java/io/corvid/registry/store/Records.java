package io.corvid.registry.store;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Config;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Digests;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Mode;
import io.corvid.registry.model.Place;
import io.corvid.registry.model.Proposal;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what Corvid, Confluent's registry, Karapace and Redpanda write. */
final class Records {
    private Records() {}

    /**
     * Empty for a record that changes nothing.
     *
     * @throws IOException or an {@link IllegalArgumentException} if it cannot be read
     * @throws UnusableTopicException if it is from a later release
     */
    static Optional<Change> read(byte[] keyBytes, byte @Nullable [] valueBytes, long offset, long timestamp)
            throws IOException {
        JsonNode key = Json.MAPPER.readTree(keyBytes);
        // Karapace's tombstones are empty.
        Optional<JsonNode> value = valueBytes == null || valueBytes.length == 0
                ? Optional.empty()
                : Optional.of(Json.MAPPER.readTree(valueBytes));
        // Redpanda's writers say where they expect to land, and one that lands elsewhere has lost a race.
        if (value.isPresent() && key.hasNonNull("seq") && key.get("seq").asLong() != offset) {
            return Optional.empty();
        }
        Subject subject = Subject.parse(key.path("subject").asText(""));
        String type = key.path("keytype").asText();
        return switch (type) {
            case "SCHEMA" -> {
                Place place = new Place(subject, number(key, "version"));
                yield Optional.of(
                        new Change.OfVersion(place, value.isEmpty() ? null : version(place, value.get(), timestamp)));
            }
            case "CONFIG" ->
                Optional.of(new Change.OfConfig(
                        subject,
                        value.map(json -> Json.MAPPER.convertValue(json, Config.class))
                                .orElse(null)));
            case "MODE" ->
                Optional.of(new Change.OfMode(
                        subject,
                        value.map(json -> Mode.valueOf(json.required("mode").asText()))
                                .orElse(null)));
            case "CONTEXT" ->
                Optional.of(new Change.OfContext(key.required("context").asText(), value.isPresent()));
            case "DELETE_SUBJECT" -> value.map(json -> new Change.SoftDeletion(subject, number(json, "version")));
            case "CLEAR_SUBJECT" -> value.map(json -> new Change.Clearing(subject));
            case "NOOP" -> own(key, subject, value);
            default -> throw new IllegalArgumentException("its key's type is not known: " + key.get("keytype"));
        };
    }

    /** The id of a version that cannot be read must stay used. */
    static Optional<Change> salvage(byte[] keyBytes, byte[] valueBytes) {
        try {
            JsonNode key = Json.MAPPER.readTree(keyBytes);
            JsonNode id = Json.MAPPER.readTree(valueBytes).path("id");
            return key.path("keytype").asText().equals("SCHEMA") && id.isInt()
                    ? Optional.of(new Change.OfLastId(
                            Subject.parse(key.path("subject").asText("")).context(), id.intValue()))
                    : Optional.empty();
        } catch (IOException noJson) {
            return Optional.empty();
        }
    }

    private static Version version(Place place, JsonNode value, long timestamp) throws IOException {
        value.required("schema");
        Content content = Content.from(value);
        byte[] md5 = value.path("md5").binaryValue();
        UUID guid = md5 != null && md5.length == 2 * Long.BYTES ? Digests.asUuid(md5) : content.fingerprint();
        return new Version(
                place,
                number(value, "id"),
                guid,
                content,
                timestamp,
                value.path("deleted").asBoolean());
    }

    private static int number(JsonNode json, String field) {
        if (!json.path(field).isInt()) {
            throw new IllegalArgumentException("its " + field + " is no number");
        }
        return json.get(field).intValue();
    }

    /** To skip one of these could give an id out twice, or a version without consent. */
    private static Optional<Change> own(JsonNode key, Subject subject, Optional<JsonNode> value) throws IOException {
        if (!key.has(Keys.OWN)) {
            return Optional.empty();
        }
        if (value.filter(json -> json.path("format").asInt() > Values.FORMAT).isPresent()) {
            throw new UnusableTopicException("has records of a later release of Corvid. Upgrade this node.");
        }
        return switch (key.get(Keys.OWN).asText()) {
            case "last-id" ->
                value.map(json -> new Change.OfLastId(key.required("context").asText(), number(json, "id")));
            case "consumers" ->
                Optional.of(new Change.OfConsumers(
                        subject,
                        value.map(json -> texts(json.path("consumers"))).orElse(Set.of())));
            case "mirrored-id" ->
                value.map(json -> new Change.OfMirroredId(
                        key.required("topic").asText(),
                        number(key, "id"),
                        json.required("context").asText()));
            case "spare-ids" -> value.map(json -> new Change.OfSpareIds(number(key, "first"), number(json, "last")));
            case "proposal" -> {
                UUID id = UUID.fromString(key.required("proposal").asText());
                yield Optional.of(new Change.OfProposal(
                        subject, id, value.isEmpty() ? null : proposal(subject, id, value.get())));
            }
            default -> throw new IllegalArgumentException("its kind is not known: " + key.get(Keys.OWN));
        };
    }

    private static Proposal proposal(Subject subject, UUID id, JsonNode value) throws IOException {
        Map<String, String> rejections = value.path("rejections")
                .propertyStream()
                .collect(toMap(Map.Entry::getKey, field -> field.getValue().asText()));
        return new Proposal(
                subject,
                id,
                Content.from(value),
                value.required("digest").asText(),
                value.path("proposer").asText(),
                value.path("ts").asLong(),
                texts(value.path("approvals")),
                rejections);
    }

    private static Set<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).collect(Collectors.toUnmodifiableSet());
    }
}
