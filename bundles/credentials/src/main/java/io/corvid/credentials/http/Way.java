package io.corvid.credentials.http;

import java.io.IOException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The values of a listener's {@code authentication}, in the order in which they are tried. */
public enum Way {
    CERTIFICATE,
    KERBEROS,
    PASSWORD;

    /** No way at all means that everyone is let in. The exception's message is for the user. */
    public static Set<Way> chosen(String key, String value, boolean secure, boolean loopback) throws IOException {
        String text = value.strip().toUpperCase(Locale.ROOT);
        if (text.isEmpty() && !loopback) {
            throw new IOException("it is not on loopback, and has no authentication. Set " + key
                    + " to certificate, kerberos or password, or else to none");
        }
        Set<Way> ways = EnumSet.noneOf(Way.class);
        for (String word : text.isEmpty() || text.equals("NONE") ? new String[0] : text.split("\\s*,\\s*", -1)) {
            ways.add(Stream.of(values())
                    .filter(way -> way.name().equals(word))
                    .findFirst()
                    .orElseThrow(() -> new IOException(key + " is \"" + value
                            + "\". List certificate, kerberos or password, with commas, or say none")));
        }
        if (!secure && (ways.contains(CERTIFICATE) || !(ways.isEmpty() || loopback))) {
            throw new IOException(key + " needs TLS here. Write the listener with https://");
        }
        return ways;
    }
}
