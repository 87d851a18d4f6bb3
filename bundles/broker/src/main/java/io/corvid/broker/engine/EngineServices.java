package io.corvid.broker.engine;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.policy.RecordPolicies;
import io.corvid.broker.engine.access.Callers;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.audit.PresentImage;
import io.corvid.broker.engine.cluster.ClusterSettings;
import io.corvid.broker.engine.cluster.ControllerLink;
import io.corvid.broker.engine.cluster.Members;
import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.broker.engine.cluster.NodeAccess;
import io.corvid.broker.engine.cluster.OwnClients;
import io.corvid.broker.engine.metrics.BrokerLogs;
import io.corvid.broker.engine.metrics.ClusterMetrics;
import io.corvid.broker.engine.metrics.LagMetrics;
import io.corvid.broker.engine.metrics.StorageMetrics;
import io.corvid.broker.engine.policy.Assignments;
import io.corvid.broker.engine.policy.Confirmations;
import io.corvid.broker.engine.policy.PolicyCommand;
import io.corvid.broker.engine.tiered.BrokerTiers;
import io.corvid.kafka.tiered.TieredLogs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafka.server.BrokerServer;
import kafka.server.SharedServer;
import org.apache.kafka.server.RaftControllerNodeProvider;
import org.jspecify.annotations.Nullable;

/** Publishes what the engine offers to other bundles, each as soon as it works. */
final class EngineServices implements AutoCloseable {
    private final OverseenConfig config;
    private final SharedServer server;
    private final MetadataFeed feed;
    private final RecordChecks checks;
    private final Publications publications;
    private final OwnClients clients;
    private final ControllerLink controller;
    private final ClusterSettings settings;
    private final Members members;
    private final CommonServices common;
    private final long startMillis = System.currentTimeMillis();
    private boolean following;
    private @Nullable LagMetrics lag;

    EngineServices(
            OverseenConfig config, SharedServer server, RecordChecks checks, Surroundings around, OwnConnections own) {
        this.config = config;
        this.server = server;
        this.checks = checks;
        feed = checks.oversight().metadata();
        publications = around.publications();
        clients = new OwnClients(around.kafka(), own, around.settings());
        controller = new ControllerLink(
                Release.channel(config, () -> RaftControllerNodeProvider.create(server.raftManager(), config)),
                clients);
        settings = new ClusterSettings(feed, controller);
        members = new Members(
                config,
                Quorum.voters(config, server, feed),
                feed,
                Set.copyOf(Callers.nodes(config, around.nodePrincipals())));
        common = new CommonServices(publications, settings, members);
    }

    /** It cannot wait for the end of the start. */
    void followMetadata() {
        if (!following) {
            following = true;
            feed.loaded().thenRun(() -> {
                publications.publish(RecordPolicies.class, new Assignments(settings), Map.of());
                measure(checks.metrics());
                measure(new ClusterMetrics(config, server, feed));
                if (Quorum.isBroker(config)) {
                    new Confirmations(settings).confirmFor(config.nodeId(), checks.screening());
                }
                common.publishMetadata();
            });
            server.loader().installPublishers(List.of(feed));
        }
    }

    void publishAccess(String clusterId, @Nullable BrokerServer broker, boolean isTiered) {
        if (broker != null && isTiered) {
            publications.publish(TieredLogs.class, new BrokerTiers(broker, feed, startMillis), Map.of());
        }
        NodeAccess.Broker own = broker == null
                ? null
                : listener -> broker.metadataCache().getAliveBrokerNode(config.nodeId(), listener);
        ClusterAccess access =
                new NodeAccess(clusterId, config, own, clients, new PresentImage(feed), settings, controller);
        common.publishAccess(
                config.authorizer(), access, new PolicyCommand(settings, checks.screening(), members, broker != null));
        if (broker != null) {
            BrokerLogs logs = new BrokerLogs(broker);
            lag = new LagMetrics(logs, access);
            measure(lag);
            measure(new StorageMetrics(logs));
        }
    }

    void measure(MetricSource source) {
        publications.publish(MetricSource.class, source, Map.of());
    }

    /** Call it before the broker closes its logs. */
    void stopReadingLogs() {
        if (lag != null) {
            lag.close();
        }
    }

    ControllerLink controller() {
        return controller;
    }

    CommonServices common() {
        return common;
    }

    @Override
    public void close() {

        controller.close();
    }
}
