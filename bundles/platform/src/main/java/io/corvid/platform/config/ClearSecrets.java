package io.corvid.platform.config;

import static java.util.Objects.requireNonNullElse;

import io.corvid.api.command.CommandException;
import io.corvid.platform.secret.Placeholders;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the settings that hold a password in clear, by the names that Kafka and Corvid give to such. */
public final class ClearSecrets {
    private static final Logger LOG = LoggerFactory.getLogger(ClearSecrets.class);
    private static final String SECRET_NAME =
            "password|passwd|passphrase|secret|secret[._-]?(?:key|id)|api[._-]?key|token";
    private static final Pattern SECRET_KEY = Pattern.compile("(?i)(?:" + SECRET_NAME + "|keystore\\.key)$");
    private static final Pattern JAAS_OPTION = Pattern.compile(
            "(?<![\\w$.-])([\\w$.-]++)\\s*+=\\s*+" + "(?:([\"'])((?:(?!\\2)[^\\\\]|\\\\.)*+)\\2|([^\\s;]++))");
    private static final Pattern SECRET_OPTION = Pattern.compile("(?i)^user_|(?:" + SECRET_NAME + ")$");

    private ClearSecrets() {}

    public static List<String> in(Map<String, String> settings) {
        return settings.entrySet().stream()
                .filter(setting -> isClear(setting.getKey(), setting.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Warns of each of these places, or refuses them if the node's profile does. */
    public static void report(Settings node, List<String> places) throws CommandException {
        Profiles.refuseClear(node, places);
        places.forEach(place -> LOG.warn("There is a password in clear in {}. See 'corvid secret --help'.", place));
    }

    public static boolean isClear(String key, String value) {
        if (key.endsWith("jaas.config")) {
            return areInJaas(value);
        }
        return SECRET_KEY.matcher(key).find() && isPlain(value) && !value.contains("BEGIN ENCRYPTED PRIVATE KEY");
    }

    public static boolean areInJaas(String text) {
        return JAAS_OPTION
                .matcher(text)
                .results()
                .filter(option -> SECRET_OPTION.matcher(option.group(1)).find())
                .anyMatch(option -> isPlain(requireNonNullElse(option.group(3), option.group(4))));
    }

    private static boolean isPlain(String value) {
        return Placeholders.hasPlainText(value) && !value.matches("(?i)true|false");
    }
}
