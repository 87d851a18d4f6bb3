package io.corvid.registry.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.registry.format.InvalidSchemaException;
import org.everit.json.schema.loader.SpecificationVersion;
import org.jspecify.annotations.Nullable;

/** A place in a schema's document, and what stands there. */
final class Site {
    private static final int MAX_SHOWN = 200;

    private final @Nullable Site parent;
    private final String name;
    private final JsonNode json;
    private final SpecificationVersion draft;

    /** The root of a document. Only a referenced one has a name. */
    Site(String name, JsonNode json, SpecificationVersion draft) {
        this(null, name, json, draft);
    }

    private Site(@Nullable Site parent, String name, JsonNode json, SpecificationVersion draft) {
        this.parent = parent;
        this.name = name;
        this.json = json;
        this.draft = draft;
    }

    /** Cuts a user's text to a length that suits a message. */
    static String shortened(String text) {
        return text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
    }

    /** A key as a step of a JSON pointer. */
    static String step(String key) {
        return "/" + shortened(key).replace("~", "~0").replace("/", "~1");
    }

    Site at(String key) {
        return new Site(this, key, json.path(key), draft);
    }

    Site at(int index) {
        return new Site(this, Integer.toString(index), json.path(index), draft);
    }

    boolean exists() {
        return !json.isMissingNode();
    }

    @Nullable
    Site parent() {
        return parent;
    }

    String name() {
        return name;
    }

    JsonNode json() {
        return json;
    }

    SpecificationVersion draft() {
        return draft;
    }

    InvalidSchemaException invalid(String complaint) {
        return new InvalidSchemaException(this + " " + complaint);
    }

    @Override
    public String toString() {
        return parent == null ? shortened(name) + "#" : parent + step(name);
    }
}
