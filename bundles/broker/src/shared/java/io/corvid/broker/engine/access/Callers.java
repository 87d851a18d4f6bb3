package io.corvid.broker.engine.access;

import io.corvid.api.audit.AuditLog;
import io.corvid.broker.engine.Release;
import io.corvid.credentials.node.Privileged;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;

/** Tells the node itself, its peers and {@code super.users} from everyone else. */
public final class Callers {
    /**
     * Who a request is from.
     *
     * @param bypassesChain whether no authorizer is asked
     * @param isNode whether it may touch Corvid's internal topics and settings
     */
    public record Caller(String principal, boolean bypassesChain, boolean isNode) {}

    private static final Caller THIS_NODE = new Caller(AuditLog.NODE, true, true);

    private final OwnConnections own;
    private final Set<ListenerName> nodeListeners = new HashSet<>();
    private final Set<String> superUsers;
    private final Set<String> nodes;

    /** With no {@code nodePrincipals}, every super user counts as a node. */
    public Callers(KafkaConfig config, String nodePrincipals, OwnConnections own) {
        this.own = own;
        nodeListeners.add(config.interBrokerListenerName());
        Release.controllerListenerNames(config).forEach(name -> nodeListeners.add(ListenerName.normalised(name)));
        Privileged privileged = privileged(config, nodePrincipals);
        superUsers = privileged.superUsers();
        nodes = privileged.nodes();
    }

    /** The principals of the cluster's nodes. Throws a {@link ConfigException} if either list is malformed. */
    public static Set<String> nodes(KafkaConfig config, String nodePrincipals) {
        return privileged(config, nodePrincipals).nodes();
    }

    private static Privileged privileged(KafkaConfig config, String nodePrincipals) {
        try {
            return Privileged.parse(
                    Objects.toString(config.originals().get(Privileged.SUPER_USERS), ""), nodePrincipals);
        } catch (IllegalArgumentException e) {
            throw new ConfigException(e.getMessage());
        }
    }

    /** With no nodes listed, anybody may be one. */
    public boolean mayBeNode(AuthorizableRequestContext request) {
        return nodes.isEmpty() || of(request).isNode();
    }

    public boolean isThisNode(AuthorizableRequestContext request) {
        return request instanceof RequestContext context
                && nodeListeners.contains(context.listenerName)
                && own.includes(context);
    }

    public Caller of(AuthorizableRequestContext request) {
        if (isThisNode(request)) {
            return THIS_NODE;
        }
        // A custom principal's toString may say more.
        String principal = request.principal().getPrincipalType() + ":"
                + request.principal().getName();
        // Whoever may make delegation tokens for others could otherwise make one for a node.
        return new Caller(
                principal,
                superUsers.contains(principal),
                isNode(principal) && !request.principal().tokenAuthenticated());
    }

    public boolean isNode(String principal) {
        return nodes.contains(principal);
    }
}
