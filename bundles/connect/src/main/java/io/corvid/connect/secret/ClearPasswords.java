package io.corvid.connect.secret;

import io.corvid.api.secret.Secrets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hides the passwords that a connector was given in clear. The node's own redaction is not told of them, or whoever may
 * create a connector could have any word taken out of the node's logs.
 */
public record ClearPasswords(Secrets secrets) {
    public static final String HIDDEN = "[hidden]";

    /** Shorter secrets occur in ordinary text. */
    static final int SHORTEST = 6;

    private List<String> keysIn(Map<String, String> settings) {
        return settings.keySet().stream()
                .filter(key -> settings.get(key) != null && secrets.isPasswordInClear(key, settings.get(key)))
                .sorted()
                .toList();
    }

    public Map<String, String> hiddenIn(Map<String, String> settings) {
        Map<String, String> shown = new HashMap<>(settings);
        keysIn(settings).forEach(key -> shown.put(key, HIDDEN));
        return shown;
    }

    /** A task's settings, into any of which its connector may have built a password. */
    public Map<String, String> hiddenIn(Map<String, String> task, Map<String, String> connector) {
        Map<String, String> shown = hiddenIn(task);
        shown.replaceAll(
                (key, value) -> value == null || value.equals(connector.get(key)) ? value : without(connector, value));
        return shown;
    }

    /** The text without the passwords of these settings, and without any secret that the node has resolved. */
    public String takenOutOf(String text, Map<String, String> settings) {
        return without(settings, secrets.redact(text));
    }

    private String without(Map<String, String> settings, String text) {
        String shown = text;
        for (String key : keysIn(settings)) {
            String password = settings.getOrDefault(key, "");
            shown = password.length() < SHORTEST ? shown : shown.replace(password, HIDDEN);
        }
        return shown;
    }
}
