package io.corvid.broker.engine.secret;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.corvid.api.secret.Secrets;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResourceResult;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsSynonym;
import org.apache.kafka.common.requests.DescribeConfigsResponse;
import org.apache.kafka.common.requests.DescribeConfigsResponse.ConfigSource;
import org.apache.kafka.server.config.ServerTopicConfigSynonyms;
import org.jspecify.annotations.Nullable;

/** The placeholders in the node's file. Kafka hides the values of its passwords only, and this hides any other. */
public final class StaticSecrets {
    private final Secrets secrets;
    private final Map<String, String> given;
    private final Set<String> concealed;

    public StaticSecrets(Secrets secrets, Map<String, String> given) {
        this.secrets = secrets;
        this.given = given;
        concealed = given.entrySet().stream()
                .filter(setting -> secrets.hasPlaceholder(setting.getKey(), setting.getValue()))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    /** The exception's message is for the user. */
    public Map<String, String> resolved() throws IOException {
        Map<String, String> resolved = new HashMap<>(given);
        for (String key : concealed) {
            resolved.put(key, secrets.resolve(key, requireNonNull(given.get(key))));
        }
        return resolved;
    }

    /** Kafka's complaint of a setting quotes the value, or a part of it, which may be too short to be redacted. */
    public String discreet(String complaint) {
        return concealed.stream()
                .filter(key ->
                        complaint.contains("for configuration " + key.replaceFirst("^listener\\.name\\.[^.]+\\.", "")))
                .findFirst()
                .map(key -> "Kafka refuses the secret that the placeholder in " + key
                        + " gives. Check that it is a value of that setting.")
                .orElse(complaint);
    }

    /** Makes each value that came from a placeholder look like a password's. */
    public void conceal(DescribeConfigsResponse response) {
        response.data().results().stream()
                .flatMap(resource -> resource.configs().stream())
                .forEach(this::conceal);
    }

    private void conceal(DescribeConfigsResourceResult setting) {
        // A topic shows a broker's value under a name of its own.
        boolean hidden = isSecret(setting.name(), setting.value())
                || (setting.configSource() != ConfigSource.TOPIC_CONFIG.id()
                        && ServerTopicConfigSynonyms.ALL_TOPIC_CONFIG_SYNONYMS
                                .getOrDefault(setting.name(), List.of())
                                .stream()
                                .anyMatch(synonym -> concealed.contains(synonym.name())));
        for (DescribeConfigsSynonym synonym : setting.synonyms()) {
            if (isSecret(synonym.name(), synonym.value())) {

                synonym.setValue(null);
            }
        }
        if (hidden) {
            setting.setValue(null).setIsSensitive(true);
        }
    }

    private boolean isSecret(String key, @Nullable String value) {
        return value != null && concealed.contains(key);
    }
}
