package io.corvid.console.cluster;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.credentials.node.OwnRules;

/** What Kafka and Corvid keep for themselves. The console shows it, and changes none of it for anybody. */
public final class Internal {
    private Internal() {}

    public static boolean isTopic(String name) {
        return name.startsWith("__") || name.equals("_schemas") || OwnRules.isInternal(name);
    }

    /** It has password hashes, sessions or connectors' settings. */
    public static boolean isSecret(String topic) {
        return OwnRules.isForNodesOnly(Operation.READ, ResourceType.TOPIC, topic, any -> false);
    }

    public static boolean isGroup(String name) {
        return name.startsWith(ClusterAccess.INTERNAL_TOPICS);
    }
}
