package io.corvid.serde.encrypted;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/**
 * Kafka's {@code ${provider:…}}. Producers, consumers, Streams and Connect resolve them before they configure a serde.
 * The console consumer's formatter does not, nor does an application that calls {@code configure} itself.
 */
final class Placeholders {
    private static final Pattern ONE = Pattern.compile("\\$\\{[^}:]*:[^}]*}");

    private Placeholders() {}

    /** With the providers that the settings themselves name, as a client would. */
    static Map<String, ?> resolved(Map<String, ?> settings) {
        boolean needed = settings.containsKey("config.providers")
                && settings.values().stream()
                        .anyMatch(value -> value instanceof String text
                                && ONE.matcher(text).find());
        return needed ? new AbstractConfig(new ConfigDef(), settings, false).originals() : settings;
    }

    /** Kafka leaves one that it cannot resolve as it is, and its text must not become the secret. */
    static void refuseAny(String setting, String value) {
        Matcher placeholder = ONE.matcher(value);
        if (placeholder.find()) {
            // Part of a longer value may be part of a real secret.
            String which = placeholder.group().equals(value.strip()) ? "the placeholder " + value : "a placeholder";
            throw new ConfigException(setting + " has " + which
                    + ", which was not resolved. Check its key, and that config.providers names its provider.");
        }
    }
}
