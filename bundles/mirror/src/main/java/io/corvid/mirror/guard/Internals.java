package io.corvid.mirror.guard;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.credentials.guards.DocumentSettings;
import io.corvid.credentials.guards.Guards;
import io.corvid.mirror.cluster.Answer;
import io.corvid.mirror.cluster.Cluster;
import io.corvid.mirror.cluster.ClusterException;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Topics;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Changes what only Corvid's own services may change on the target. A node of that cluster does it as itself. From
 * anywhere else it takes the mirror's credentials, which the target must then count among its nodes.
 */
public record Internals(Route route, Supplier<Optional<OwnNode>> node, AuditLog audit) {
    private static final ConfigResource CLUSTER_WIDE = new ConfigResource(ConfigResource.Type.BROKER, "");

    /** A change of the target. */
    interface Work {
        void run() throws IOException;
    }

    /** Nothing if it is not a cluster of Corvid's. */
    static Optional<Guards> guardsOf(Cluster cluster) throws IOException {
        List<ConfigResource> both = List.of(CLUSTER_WIDE, Topics.resource(Guards.TOPIC));
        Map<ConfigResource, Answer<Config>> answers = cluster.answers(
                "read its policies", admin -> admin.describeConfigs(both).values());
        Map<String, String> settings = new HashMap<>();
        for (ConfigResource resource : both) {
            Answer<Config> answer = answers.getOrDefault(resource, new Answer<>(null, null));
            ClusterException failure = answer.failure();
            if (failure != null && failure.is(UnknownTopicOrPartitionException.class)) {
                return Optional.empty();
            } else if (failure != null) {
                throw failure;
            }
            answer.value()
                    .filter(found -> !resource.equals(CLUSTER_WIDE))
                    .ifPresent(found -> found.entries().forEach(entry -> settings.put(entry.name(), entry.value())));
        }
        Guards guards = new Guards(settings);
        if (!guards.areReadable()) {
            throw new IOException(cluster.alias() + " keeps its policies as a later release does. Upgrade this node");
        }
        return Optional.of(guards);
    }

    /** Nothing, too, if the mirror may not ask. */
    static Optional<Guards> guardsIfShown(Cluster cluster) throws IOException {
        try {
            return guardsOf(cluster);
        } catch (ClusterException e) {
            if (e.is(AuthorizationException.class)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** This node, if it belongs to the target. */
    Optional<OwnNode> onTarget() throws IOException {
        Optional<OwnNode> own = node.get();
        return own.isPresent()
                        && own.get().access().clusterId().equals(route.target().id())
                ? own
                : Optional.empty();
    }

    /** Null takes the policies off. */
    void assign(String topic, @Nullable String policies) throws IOException {
        Act act =
                Act.of(policies == null ? "policy.unset" : "policy.set", topic).with("policies", policies);
        Optional<OwnNode> own = onTarget();
        audited(List.of(act), () -> {
            if (own.isPresent()) {
                own.get().policies().assign(topic, policies);
            } else {
                String value = policies == null ? null : Guards.POLICY_FORMAT + policies;
                configure(Collections.singletonMap(Guards.POLICY_PREFIX + topic, value));
            }
        });
    }

    void write(String document, String text, Guards present, Act act) throws IOException {
        Optional<OwnNode> own = onTarget();
        audited(List.of(act), () -> {
            if (own.isPresent()) {
                own.get().documents().write(document, text);
            } else {
                configure(DocumentSettings.replacement(document, text, present.settings()));
            }
        });
    }

    private void configure(Map<String, @Nullable String> settings) throws IOException {
        try {
            route.target()
                    .ask(
                            "set its policies",
                            admin -> admin.incrementalAlterConfigs(Map.of(CLUSTER_WIDE, Topics.operations(settings)))
                                    .all());
        } catch (ClusterException e) {
            throw e.is(AuthorizationException.class) ? new IOException(nodesOnly("policies"), e) : e;
        }
    }

    String nodesOnly(String what) {
        String target = route.target().alias();
        return target + " lets only its nodes change its " + what + ". Run the mirror on one of them, or add its "
                + "principal to corvid.node.principals on " + target;
    }

    /** The events are in this node's journal, which may not be the target's. */
    void audited(List<Act> acts, Work work) throws IOException {
        List<Act> signed = acts.stream()
                .map(act -> act.by(AuditLog.NODE, "mirror")
                        .with("flow", route.settings().name()))
                .toList();
        AuditLog.Entry entry = route.target()
                .await("audit its change", audit.begin(signed), System.nanoTime() + Cluster.LIMIT.toNanos());
        Outcome outcome = Outcome.UNKNOWN;
        String error = null;
        try {
            work.run();
            outcome = Outcome.SUCCESS;
        } catch (IOException e) {
            boolean unanswered =
                    e instanceof InterruptedIOException || (e instanceof ClusterException to && to.isUnanswered());
            outcome = unanswered ? Outcome.UNKNOWN : Outcome.FAILURE;
            error = e.getMessage();
            throw e;
        } finally {
            finish(entry, signed, outcome, error);
        }
    }

    private static void finish(AuditLog.Entry entry, List<Act> acts, Outcome outcome, @Nullable String error) {
        entry.finish(acts.stream().map(act -> act.ended(outcome, error)).toList());
    }
}
