package io.corvid.broker.engine.access;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.audit.AuditLog;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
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

    private static final String NODE_PRINCIPALS = "corvid.node.principals";
    private static final Caller THIS_NODE = new Caller(AuditLog.NODE, true, true);

    private final OwnConnections own;
    private final Set<ListenerName> nodeListeners = new HashSet<>();
    private final Set<String> superUsers;
    private final Set<String> nodes;

    /** With no {@code nodePrincipals}, every super user counts as a node. */
    public Callers(KafkaConfig config, String nodePrincipals, OwnConnections own) {
        this.own = own;
        nodeListeners.add(config.interBrokerListenerName());
        config.controllerListenerNames().forEach(name -> nodeListeners.add(ListenerName.normalised(name)));
        superUsers = superUsers(config);
        nodes = nodes(config, nodePrincipals);
    }

    /** The principals of the cluster's nodes. Throws a {@link ConfigException} if either list is malformed. */
    public static Set<String> nodes(KafkaConfig config, String nodePrincipals) {
        Set<String> superUsers = superUsers(config);
        return nodePrincipals.isBlank() ? superUsers : principals(NODE_PRINCIPALS, nodePrincipals);
    }

    private static Set<String> superUsers(KafkaConfig config) {
        return principals("super.users", Objects.toString(config.originals().get("super.users"), ""));
    }

    private static Set<String> principals(String key, String list) {
        Set<String> principals = Stream.of(list.split(";", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .collect(toSet());
        for (String principal : principals) {
            if (!principal.contains(":")) {
                throw new ConfigException(key + " has \"" + principal
                        + "\". Write each principal as User:NAME, with semicolons between them");
            }
        }
        return principals;
    }

    /** With no nodes listed, anybody may be one. */
    public boolean mayBeNode(AuthorizableRequestContext request) {
        return nodes.isEmpty() || of(request).isNode();
    }

    public Caller of(AuthorizableRequestContext request) {
        if (request instanceof RequestContext context
                && nodeListeners.contains(context.listenerName)
                && own.includes(context)) {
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
