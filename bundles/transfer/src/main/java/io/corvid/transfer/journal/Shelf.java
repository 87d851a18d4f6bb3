package io.corvid.transfer.journal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.registry.model.Json;
import java.io.UncheckedIOException;

/** One kind of a journal's entries. A key is the kind, a slash and a name. A value is {@code 1}, a space and JSON. */
public record Shelf<T>(String kind, Class<T> type) {
    /** The name of the entry on a shelf that has only one. */
    public static final String ONLY = "";

    public static final ObjectMapper JSON =
            Json.MAPPER.copy().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

    static final String FORMAT = "1 ";

    String key(String name) {
        return kind + "/" + name;
    }

    String print(T value) {
        try {
            return FORMAT + JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    T parse(String text) {
        try {
            return JSON.readValue(text.substring(FORMAT.length()), type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException("A journal has a damaged entry of the kind " + kind, e);
        }
    }
}
