package io.corvid.console.messages;

import org.jspecify.annotations.Nullable;

/**
 * A key, a value or a header's value as people read it. JSON is text here, so that no browser rounds its numbers.
 *
 * @param format one of none, text, json, avro, encrypted and binary
 * @param size in bytes
 * @param schema the id that it names
 * @param note why it is not shown as what it claims to be
 */
public record Content(
        String format,
        int size,
        String text,
        boolean shortened,
        @Nullable String schema,
        @Nullable String note) {
    static final Content NONE = new Content("none", 0, "", false, null, null);

    Content named(String id, @Nullable String why) {
        return new Content(format, size, text, shortened, id, why);
    }
}
