package io.corvid.console.messages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.console.web.Problem;
import io.corvid.serde.encrypted.internal.Part;
import java.io.IOException;
import java.util.Base64;

/** How what a user has typed becomes a key or a value. */
public enum Encoding {
    TEXT,
    BASE64,
    /** JSON, under the latest schema of the topic's subject. */
    SCHEMA;

    public byte[] encode(String typed, boolean isKey, Schemas schemas) throws IOException {
        Part part = isKey ? Part.KEY : Part.VALUE;
        try {
            return switch (this) {
                case TEXT -> typed.getBytes(UTF_8);
                case BASE64 -> Base64.getDecoder().decode(typed.replaceAll("\\s", ""));
                case SCHEMA -> schemas.encode(part, typed);
            };
        } catch (IllegalArgumentException e) {
            throw Problem.malformed("The " + part.label() + " is not in base 64. Choose text, or mend it.");
        }
    }
}
