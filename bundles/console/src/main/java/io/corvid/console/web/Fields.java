package io.corvid.console.web;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that a user has sent. What is missing or of the wrong kind is a {@link Problem} that names the field.
 */
public record Fields(JsonNode json) {
    static final String NO_OBJECT = "The request's body must be a JSON object.";

    public static Fields of(byte[] body) {
        try {
            JsonNode json = body.length == 0 ? Json.object() : Json.MAPPER.readTree(body);
            if (!json.isObject()) {
                throw Problem.malformed(NO_OBJECT);
            }
            return new Fields(json);
        } catch (IOException e) {
            throw Problem.malformed(NO_OBJECT);
        }
    }

    /** Nothing if it is absent or null. */
    public Optional<String> optionalText(String name) {
        JsonNode value = json.path(name);
        if (value.isContainerNode()) {
            throw Problem.malformed(name + " must be text.");
        }
        return value.isMissingNode() || value.isNull() ? Optional.empty() : Optional.of(value.asText());
    }

    public String text(String name) {
        return optionalText(name).orElseThrow(() -> Problem.malformed("The request needs " + name + "."));
    }

    /** It may come as text, in which a browser keeps all of its digits. Nothing if that is blank. */
    public Optional<Long> optionalNumber(String name, long least, long most) {
        return optionalText(name).filter(text -> !text.isBlank()).map(text -> number(name, text, least, most));
    }

    public long number(String name, long least, long most) {
        return number(name, text(name), least, most);
    }

    public static long number(String name, String text, long least, long most) {
        Problem wrong = Problem.malformed(name + " must be a whole number from " + least
                + (most == Long.MAX_VALUE ? " on." : " to " + most + "."));
        try {
            long number = Long.parseLong(text.strip());
            if (number < least || number > most) {
                throw wrong;
            }
            return number;
        } catch (NumberFormatException e) {
            throw wrong;
        }
    }

    public boolean flag(String name) {
        return json.path(name).asBoolean();
    }

    /** A constant, by its name in lower case. */
    public <E extends Enum<E>> E choice(String name, Class<E> type) {
        String given = text(name);
        List<E> all = List.of(type.getEnumConstants());
        return all.stream()
                .filter(each -> each.name().equalsIgnoreCase(given.strip()))
                .findFirst()
                .orElseThrow(() -> Problem.malformed(
                        name + " must be one of " + all.toString().toLowerCase(Locale.ROOT) + "."));
    }

    /** An object of texts, in which null stands for a removal. */
    public Map<String, @Nullable String> texts(String name) {
        Fields inner = new Fields(json.path(name));
        if (json.hasNonNull(name) && !inner.json.isObject()) {
            throw Problem.malformed(name + " must be an object.");
        }
        Map<String, @Nullable String> texts = new LinkedHashMap<>();
        inner.json
                .fieldNames()
                .forEachRemaining(key -> texts.put(key, inner.optionalText(key).orElse(null)));
        return texts;
    }

    /** None if it is absent. */
    public List<Fields> objects(String name) {
        return json.hasNonNull(name) ? items(name).map(Fields::new).toList() : List.of();
    }

    public List<String> list(String name) {
        return items(name).map(JsonNode::asText).toList();
    }

    private Stream<JsonNode> items(String name) {
        if (!json.path(name).isArray()) {
            throw Problem.malformed("The request needs " + name + " as a list, which may be empty.");
        }
        return Json.items(json.path(name));
    }
}
