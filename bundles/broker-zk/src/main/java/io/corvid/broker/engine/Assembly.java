package io.corvid.broker.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.command.CommandException;
import io.corvid.broker.engine.access.Callers;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.cluster.ClusterSettings;
import io.corvid.broker.engine.cluster.Members;
import io.corvid.broker.engine.cluster.OwnClients;
import io.corvid.broker.engine.tls.WatchedTls;
import io.corvid.credentials.guards.Guards;
import io.corvid.kafka.KafkaRuntime;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.utils.AppInfoParser;
import org.apache.kafka.common.utils.Utils;

/** What the old core's two kinds of servers are both made from. */
record Assembly(
        KafkaConfig config,
        Surroundings around,
        Credentials credentials,
        OwnConnections connections,
        KafkaRuntime newerKafka) {
    static final String NO_POLICIES =
            "the cluster has record policies, which the feature broker-zk cannot enforce. Run the feature broker here";

    private static final String RELOADING_TLS = "io.corvid.credentials.kafka.ReloadingSslEngineFactory";

    Oversight oversight(Oversight.Scenery scenery) {
        return Oversight.of(config, around, credentials, connections, scenery);
    }

    OwnClients ownClients() {
        return new OwnClients(around.kafka(), connections, around.settings());
    }

    CommonServices services(KafkaConfig role, ClusterSettings settings, Supplier<Set<Integer>> voters) {
        return new CommonServices(
                around.publications(),
                settings,
                new Members(role, voters, settings.feed(), Set.copyOf(Callers.nodes(config, around.nodePrincipals()))));
    }

    void publishAccess(CommonServices services, WatchedConfig role, ClusterAccess access) {
        services.publishAccess(role.authorizer(), forNewerClients(access), user -> {
            throw new CommandException(
                    "The feature broker-zk has no record policies. Migrate to the feature broker first.");
        });
    }

    /** Producers must not be served as if their topics had no policies. */
    static boolean hasPolicies(Map<String, String> clusterWide) {
        return clusterWide.keySet().stream().anyMatch(key -> key.startsWith(Guards.POLICY_PREFIX));
    }

    private ClusterAccess forNewerClients(ClusterAccess access) {
        return new ClusterAccess() {
            @Override
            public String clusterId() {
                return access.clusterId();
            }

            @Override
            public <T> T connect(Function<Map<String, Object>, T> factory) throws IOException {
                return access.connect(
                        settings -> newerKafka.call(KafkaRuntime.class, () -> factory.apply(asText(settings))));
            }

            @Override
            public void ensureTopic(String name, Map<String, String> settings) throws IOException {
                access.ensureTopic(name, settings);
            }

            @Override
            public void adoptTopic(String name) throws IOException {
                access.adoptTopic(name);
            }
        };
    }

    /** The newer clients know none of this Kafka's classes. */
    private static Map<String, Object> asText(Map<String, Object> settings) {
        Map<String, Object> text = WatchedTls.unshared(settings, RELOADING_TLS);
        text.replaceAll((key, value) -> value instanceof Password secret
                ? secret.value()
                : value instanceof Class<?> type ? type.getName() : value);
        return text;
    }

    static String summary(KafkaConfig role, String clusterId) {
        String listeners = Release.listeners(role).stream()
                .map(listener -> Release.name(listener) + "://"
                        + Utils.formatAddress(requireNonNullElse(listener.host(), ""), listener.port()))
                .collect(joining(", "));
        String roles = Quorum.usesZooKeeper(role)
                ? "broker in ZooKeeper mode"
                : String.join(" and ", role.getList("process.roles"));
        return "Node " + role.nodeId() + " of cluster " + clusterId + " (" + roles + ", on Kafka "
                + AppInfoParser.getVersion() + ") listens on " + listeners;
    }
}
