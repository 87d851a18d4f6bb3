package io.corvid.transfer.guard;

import io.corvid.api.audit.Act;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.guards.Guards;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/** A cluster's {@link Guards}, through an admin client. */
public record ClusterGuards(Cluster cluster) {
    public static final String USUAL_SCHEMAS = "_schemas";

    /** Nothing if it is not a cluster of Corvid's. */
    public Optional<Guards> read() throws IOException {
        Optional<Guards> guards = new Topics(cluster).guards();
        if (guards.isPresent() && !guards.get().areReadable()) {
            throw new IOException(cluster.alias() + " keeps its policies as a later release does. Upgrade this node");
        }
        return guards;
    }

    /** Nothing, too, if the caller may not ask. */
    public Optional<Guards> readIfShown() throws IOException {
        try {
            return read();
        } catch (ClusterException e) {
            if (e.is(AuthorizationException.class)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The topic of Corvid's registry, if the cluster shows one. */
    public Optional<String> registryTopic() throws IOException {
        Set<String> adopted = readIfShown().map(Guards::adoptedTopics).orElse(Set.of());
        return adopted.contains(USUAL_SCHEMAS)
                ? Optional.of(USUAL_SCHEMAS)
                : adopted.stream().sorted().findFirst();
    }

    /** The names in a topic's record policies, which are written as {@code corvid policy list} prints them. */
    public static Stream<String> namesIn(String policies) {
        return Stream.of(policies.split(" ", 2)[0].split(",", -1));
    }

    /** What the audit says of {@link #assign}. */
    public static Act assignment(String topic, @Nullable String policies) {
        return (policies == null ? EventType.POLICY_UNSET : EventType.POLICY_SET)
                .on(topic)
                .with("policies", policies);
    }

    /** Null takes the policies off. */
    public void assign(String topic, @Nullable String policies) throws IOException {
        String value = policies == null ? null : Guards.POLICY_FORMAT + policies;
        configure(Collections.singletonMap(Guards.POLICY_PREFIX + topic, value));
    }

    /** Null deletes a setting. */
    public void configure(Map<String, @Nullable String> settings) throws IOException {
        try {
            cluster.ask(
                    "set its policies",
                    admin -> admin.incrementalAlterConfigs(Map.of(Topics.CLUSTER_WIDE, Topics.operations(settings)))
                            .all());
        } catch (ClusterException e) {
            throw e.is(AuthorizationException.class) ? new IOException(nodesOnly("policies"), e) : e;
        }
    }

    String nodesOnly(String what) {
        return cluster.alias() + " lets only its nodes change its " + what + ". Run "
                + cluster.caller().name() + " on one of them, or add its principal to corvid.node.principals on "
                + cluster.alias();
    }
}
