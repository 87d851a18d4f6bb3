package io.corvid.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Strangers' text in a form that cannot steer a terminal. */
final class SafeText {
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private SafeText() {}

    static String line(String text) {
        return UNSAFE.matcher(text).replaceAll("?").stripTrailing();
    }

    /** On one line, and with the same meaning. */
    static String json(JsonNode value) {
        return UNSAFE.matcher(value.toString())
                .replaceAll(unsafe -> unsafe.group()
                        .chars()
                        .mapToObj(unit -> "\\\\u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(Collectors.joining()));
    }
}
