package io.corvid.broker.engine.cluster;

import static java.util.stream.Collectors.toSet;

import io.corvid.credentials.guards.Guards;
import io.corvid.credentials.node.OwnRules;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * The topics that count as Corvid's own although their names do not say so. Each is a cluster-wide setting
 * {@code corvid.adopted.TOPIC=1}, whose 1 is the version of this format.
 */
public final class AdoptedTopics {
    private static final String PREFIX = Guards.ADOPTED_PREFIX;

    private final SettingsView<Set<String>> names;

    public AdoptedTopics(MetadataFeed feed) {
        names = new SettingsView<>(
                feed,
                settings -> settings.keySet().stream()
                        .filter(key -> key.startsWith(PREFIX))
                        .map(key -> OwnRules.twin(key.substring(PREFIX.length())))
                        .collect(toSet()));
    }

    static void adopt(String topic, ClusterSettings settings) throws IOException {
        if (!settings.current().containsKey(PREFIX + topic)) {
            settings.change(Map.of(PREFIX + topic, "1"));
            settings.await(now -> now.containsKey(PREFIX + topic), Duration.ofSeconds(10));
        }
    }

    /** Whether the topic is internal or adopted, or would keep such a one from being made. */
    public boolean isReserved(String topic) {
        return OwnRules.isInternal(topic) || names.get().contains(OwnRules.twin(topic));
    }
}
