package io.corvid.serde.schema.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A schema that another one uses under a name. Version -1 is the latest. */
public record Reference(String name, String subject, int version) {
    private static final Pattern TEXT = Pattern.compile("([^=]+)=(.+):\\s*([1-9]\\d{0,8}|(?i:latest))");

    /** Reads {@code NAME=SUBJECT:VERSION}. The exception's message is for the user. */
    public static Reference parse(String text) {
        Matcher parts = TEXT.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("\"" + text + "\" is no reference. Write NAME=SUBJECT:VERSION, such as "
                    + "com.example.Address=address:1");
        }
        int version = parts.group(3).equalsIgnoreCase("latest") ? -1 : Integer.parseInt(parts.group(3));
        return new Reference(parts.group(1).strip(), parts.group(2).strip(), version);
    }
}
