package io.corvid.console.cluster;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.credentials.node.OwnRules;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.kafka.common.errors.AuthorizationException;

/** What Kafka and Corvid keep for themselves. The console shows it, and changes none of it for anybody. */
public final class Internal {
    /**
     * The names that Kafka's samples and Corvid give the topic of a worker's connectors, where it is no internal one.
     */
    private static final Pattern CONNECT_CONFIGS =
            Pattern.compile("(.+-)?connect-(cluster-)?configs|mm2-configs\\..+\\.internal");

    private static final Pattern MIRRORS =
            Pattern.compile("mm2-.+\\.internal|.+\\.checkpoints\\.internal|(.+\\.)?heartbeats");

    private Internal() {}

    public static boolean isTopic(String name) {
        return name.startsWith("__") || name.equals("_schemas") || OwnRules.isInternal(name);
    }

    /** Whether the cluster guards it for a registry, of which a node with no engine knows nothing by itself. */
    public static boolean isAdopted(String topic, Cluster cluster) throws IOException {
        try {
            return new Topics(cluster)
                    .guards()
                    .filter(guards -> guards.adoptedTopics().contains(topic))
                    .isPresent();
        } catch (ClusterException e) {
            if (e.is(AuthorizationException.class)) {
                return false; // Corvid's brokers would tell one of their nodes.
            }
            throw e;
        }
    }

    /** Lists leave it out unless they are told otherwise. */
    public static boolean isHousekeeping(String topic) {
        return isTopic(topic) || MIRRORS.matcher(topic).matches();
    }

    /** It has password hashes, sessions or connectors' settings. */
    public static boolean isSecret(String topic) {
        return OwnRules.isForNodesOnly(Operation.READ, ResourceType.TOPIC, topic, any -> false)
                || CONNECT_CONFIGS.matcher(topic).matches();
    }

    public static boolean isGroup(String name) {
        return name.startsWith(ClusterAccess.INTERNAL_TOPICS);
    }
}
