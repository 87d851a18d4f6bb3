package io.corvid.platform.config;

import java.util.regex.Pattern;

/** Hides the values of our settings that may be secret. Nothing is known of a plugin's, so all of those may be. */
public final class Masking {
    private static final Pattern SECRET_KEY =
            Pattern.compile("(?i)^corvid\\.plugin\\.|pass|secret|token|credential|key|jaas");
    /** A collector's token may be in the path. */
    private static final Pattern PRIVATE_PART_OF_URL = Pattern.compile("(?<=://)[^/]*(?=@)|(?<=[^:/]/|\\?)(?!/).+");

    private static final String HIDDEN = "[hidden]";

    private Masking() {}

    public static String shown(String key, String value) {
        if (SECRET_KEY.matcher(key).find()) {
            return HIDDEN;
        }
        return value.contains("://") ? PRIVATE_PART_OF_URL.matcher(value).replaceAll(HIDDEN) : value;
    }
}
