package io.corvid.registry.rest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.model.Config;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Level;
import io.corvid.registry.model.Mode;
import io.corvid.registry.model.Reference;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Draft;
import io.corvid.registry.rules.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a request sends, read when a route asks for it. */
final class Body {
    private final byte[] bytes;

    Body(byte[] bytes) {
        this.bytes = bytes;
    }

    ObjectNode json() {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(bytes);
        } catch (IOException e) {
            String why = e instanceof JsonProcessingException located ? located.getOriginalMessage() : e.getMessage();
            throw new Refusal(Code.MALFORMED, "The request's body is not JSON: " + why);
        }
        if (json instanceof ObjectNode object) {
            return object;
        }
        throw new Refusal(
                json.isMissingNode() || json.isNull() ? Code.UNPROCESSABLE : Code.MALFORMED,
                "The request needs a JSON object as its body.");
    }

    /** Rule sets are dropped, as the registry applies none. */
    Draft draft(boolean normalize) {
        ObjectNode json = json();
        json.remove("ruleSet");
        if (json.hasNonNull("schema") && !json.get("schema").isTextual()) {
            throw Refusal.invalidSchema("the field \"schema\" must be a string that holds the schema's text.");
        }
        Content content;
        try {
            content = Content.from(json);
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw Refusal.invalidSchema("its references must be a list of {name, subject, version}, and its metadata "
                    + "{tags: {path: [text]}, properties: {key: text}, sensitive: [text]}.");
        }
        String type = content.type().isBlank()
                ? Content.DEFAULT_TYPE
                : content.type().strip().toUpperCase(Locale.ROOT);
        // A file's byte-order mark, sent along inside the string.
        String text = content.text().replaceFirst("^\uFEFF", "");
        return new Draft(
                new Content(type, text, content.references(), content.metadata(), null),
                Math.max(0, number(json, "id")),
                Math.max(Reference.LATEST, number(json, "version")),
                normalize);
    }

    private static int number(JsonNode json, String field) {
        if (!json.hasNonNull(field)) {
            return 0;
        }
        return Call.number(json.get(field).asText())
                .orElseThrow(() -> new Refusal(
                        Code.UNPROCESSABLE, "The field \"" + field + "\" must be a whole number below 2^31."));
    }

    /** A field that is absent keeps its value, and one that is null loses it. */
    UnaryOperator<Config> configEdit() {
        ObjectNode json = json();
        json.remove(List.of("compatibilityLevel", "defaultRuleSet", "overrideRuleSet"));
        if (json.has("compatibility")) {
            json.put(
                    "compatibilityLevel",
                    name(json, "compatibility", Level.class, Code.INVALID_LEVEL, "Invalid compatibility level"));
        }
        if (json.has("compatibilityPolicy")) {
            json.put(
                    "compatibilityPolicy",
                    name(
                            json,
                            "compatibilityPolicy",
                            CompatibilityPolicy.class,
                            Code.INVALID_LEVEL,
                            "Invalid compatibility policy"));
        }
        return old -> {
            try {
                return Json.MAPPER.treeToValue(
                        Json.MAPPER.<ObjectNode>valueToTree(old).setAll(json), Config.class);
            } catch (JsonProcessingException e) {
                String field =
                        e instanceof JsonMappingException at && !at.getPath().isEmpty()
                                ? at.getPath().get(0).getFieldName()
                                : "?";
                throw new Refusal(
                        Code.UNPROCESSABLE, "The config's field \"" + field + "\" has a value of the wrong kind.");
            }
        };
    }

    private static <E extends Enum<E>> @Nullable String name(
            JsonNode json, String field, Class<E> kind, Code code, String complaint) {
        return json.get(field).isNull()
                ? null
                : choice(json.get(field), kind, code, complaint).name();
    }

    Mode mode() {
        return choice(json().path("mode"), Mode.class, Code.INVALID_MODE, "Invalid mode");
    }

    private static <E extends Enum<E>> E choice(JsonNode value, Class<E> kind, Code code, String complaint) {
        List<E> choices = List.of(kind.getEnumConstants());
        return choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(value.asText().strip()))
                .findAny()
                .orElseThrow(() -> new Refusal(code, complaint + ". Valid values are " + choices + "."));
    }

    List<String> consumers() {
        JsonNode consumers = json().path("consumers");
        if (!consumers.isArray() || !consumers.valueStream().allMatch(JsonNode::isTextual)) {
            throw new Refusal(Code.UNPROCESSABLE, "The body must be like {\"consumers\":[\"User:billing\"]}.");
        }
        return consumers.valueStream().map(JsonNode::asText).toList();
    }
}
