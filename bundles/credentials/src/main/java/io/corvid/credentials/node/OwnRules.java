package io.corvid.credentials.node;

import io.corvid.api.access.Decision;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.cluster.ClusterAccess;
import java.util.Set;
import java.util.function.Predicate;

/** What Corvid decides by itself, around the chain of authorizers. */
public final class OwnRules {
    public static final String ACL_AUTHORIZER = "io.corvid.authorizer.acl";
    /** The classes whose place the feature {@code acl} takes. */
    public static final Set<String> KAFKAS_AUTHORIZERS = Set.of(
            "org.apache.kafka.metadata.authorizer.StandardAuthorizer", "kafka.security.authorizer.AclAuthorizer");

    public static final String USERS_TOPIC = ClusterAccess.INTERNAL_TOPICS + "users";
    public static final String SESSIONS_TOPIC = ClusterAccess.INTERNAL_TOPICS + "sessions";

    /** Such a topic has connectors' settings, and the key with which Connect's workers vouch for their callers. */
    public static final String CONNECT_CONFIGS = ClusterAccess.INTERNAL_TOPICS + "connect_configs_";

    /** A stranger in such a group could starve an archive, or say that records are safe which are not. */
    public static final String ARCHIVE_GROUPS = ClusterAccess.INTERNAL_TOPICS + "archive_";

    /** Where Kafka notes which segments are in remote storage. The feature {@code s3-tiered} adopts it. */
    public static final String REMOTE_LOG_METADATA = "__remote_log_metadata";

    public static final Ruling OPEN = new Ruling("none", Decision.allow("this node has no authorizer"));
    public static final Ruling SUPER_USER = new Ruling("none", Decision.allow("super.users are not checked"));
    public static final Ruling INTERNAL = new Ruling(
            "corvid", Decision.deny("only the cluster's nodes may change Corvid's internal topics, or see its users"));

    /** For an operation of Corvid's own, of which only a DENY counts. */
    public static final Ruling NO_VETO =
            new Ruling("none", Decision.allow("nothing denies it, but Kafka's own rights are needed too"));

    private static final Set<Operation> HARMLESS =
            Set.of(Operation.READ, Operation.DESCRIBE, Operation.DESCRIBE_CONFIGS);

    private OwnRules() {}

    /** Whether {@link #INTERNAL} is the ruling for all but the cluster's nodes, whatever an authorizer says. */
    public static boolean isForNodesOnly(
            Operation operation, ResourceType type, String name, Predicate<String> isReservedTopic) {
        if (type.equals(ResourceType.TOPIC)) {
            return HARMLESS.contains(operation)
                    ? name.equals(USERS_TOPIC) || name.equals(SESSIONS_TOPIC) || name.startsWith(CONNECT_CONFIGS)
                    : isReservedTopic.test(name);
        }
        if (type.equals(ResourceType.GROUP)) {
            return name.startsWith(ARCHIVE_GROUPS)
                    && !operation.equals(Operation.DESCRIBE)
                    && !operation.equals(Operation.DESCRIBE_CONFIGS);
        }
        return type.equals(ResourceType.TRANSACTIONAL_ID)
                && !HARMLESS.contains(operation)
                && name.startsWith(ClusterAccess.INTERNAL_TOPICS);
    }

    /** Whether {@code authorizer.class.name} with this value names a class that must be loaded. */
    public static boolean isStrangersAuthorizer(String className) {
        return !className.isEmpty() && !KAFKAS_AUTHORIZERS.contains(className);
    }

    /** Whether the topic is internal by its name, or would keep such a one from being made. */
    public static boolean isInternal(String topic) {
        return twin(topic).startsWith(ClusterAccess.INTERNAL_TOPICS);
    }

    /** Kafka lets no two topics differ only in dots and underscores, and this is the same for such names. */
    public static String twin(String topic) {
        return topic.replace('.', '_');
    }
}
