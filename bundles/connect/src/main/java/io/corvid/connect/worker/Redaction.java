package io.corvid.connect.worker;

import io.corvid.connect.secret.ClearPasswords;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.runtime.rest.entities.ConfigInfo;
import org.apache.kafka.connect.runtime.rest.entities.ConfigInfos;
import org.apache.kafka.connect.runtime.rest.entities.ConfigValueInfo;
import org.jspecify.annotations.Nullable;

/**
 * Takes secrets out of what one connector's plugins say, before it is stored or shown.
 *
 * @param given the connector's settings, with their placeholders
 */
record Redaction(ClearPasswords passwords, Map<String, String> given) {
    /** The result of a validation that did not get as far as the connector. */
    ConfigInfos refusal(Map<String, String> faults) {
        Map<String, String> shown = passwords.hiddenIn(given);
        List<ConfigInfo> settings = faults.entrySet().stream()
                .map(fault -> new ConfigInfo(
                        null,
                        new ConfigValueInfo(
                                fault.getKey(), shown.get(fault.getKey()), List.of(), List.of(fault.getValue()), true)))
                .toList();
        return new ConfigInfos(given.get("connector.class"), settings.size(), List.of(), settings);
    }

    ConfigInfos of(ConfigInfos result, Map<String, String> resolved) {
        Map<String, String> shown = passwords.hiddenIn(given);
        List<ConfigInfo> settings = result.configs().stream()
                .map(each -> each.configValue() == null
                        ? each
                        : new ConfigInfo(each.configKey(), of(each.configValue(), shown, resolved)))
                .toList();
        return new ConfigInfos(result.name(), result.errorCount(), result.groups(), settings);
    }

    /** A secret may be too short to be recognised, so nothing is passed on that was said of its setting. */
    private ConfigValueInfo of(ConfigValueInfo value, Map<String, String> shown, Map<String, String> resolved) {
        String key = value.name();
        if (!Objects.equals(given.get(key), resolved.get(key))) {
            List<String> errors = value.errors().stream()
                    .map(error -> key + " is not valid with the secret of its placeholder.")
                    .toList();
            return new ConfigValueInfo(key, shown.get(key), List.of(), errors, value.visible());
        }
        return new ConfigValueInfo(
                key,
                Objects.equals(value.value(), given.get(key)) ? shown.get(key) : of(value.value()),
                value.recommendedValues().stream().map(this::of).toList(),
                value.errors().stream().map(this::of).toList(),
                value.visible());
    }

    private @Nullable String of(@Nullable String text) {
        return text == null ? null : passwords.takenOutOf(text, given);
    }

    /** One whose stack trace is the failure's, without secrets. */
    Throwable of(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        String redacted = passwords.takenOutOf(trace.toString(), given);
        return redacted.contentEquals(trace.getBuffer()) ? failure : new Printed(redacted.stripTrailing());
    }

    /** Leaves out the settings. */
    @Override
    public String toString() {
        return "a connector's redaction";
    }

    private static final class Printed extends Exception {
        private static final long serialVersionUID = 1L;

        Printed(String trace) {
            super(trace, null, false, false);
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // The trace names the real class.
        public String toString() {
            return String.valueOf(getMessage());
        }
    }
}
