package io.corvid.broker.engine.policy;

import io.corvid.api.policy.RecordPolicies;
import io.corvid.broker.engine.cluster.AdoptedTopics;
import io.corvid.broker.engine.cluster.ClusterSettings;
import java.io.IOException;
import java.util.Collections;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;

/** Sets policies for the node's services, which do not wait for each broker as the command does. */
public record Assignments(ClusterSettings settings) implements RecordPolicies {
    static boolean takesNone(String topic, ClusterSettings settings) {
        return Topic.isInternal(topic) || new AdoptedTopics(settings.feed()).isReserved(topic);
    }

    @Override
    public void assign(String topic, @Nullable String policies) throws IOException {
        if (!Topic.isValid(topic) || takesNone(topic, settings)) {
            throw new IOException(topic + " is no topic that takes a policy");
        }
        try {
            String value = policies == null ? null : Assignment.parse(policies).encode();
            settings.change(Collections.singletonMap(Assignment.PREFIX + topic, value));
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
