package io.corvid.broker.engine;

import io.corvid.broker.engine.cluster.Signer;

import io.corvid.api.access.Permissions;
import io.corvid.api.cluster.Acls;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.cluster.Documents;
import io.corvid.api.cluster.Membership;
import io.corvid.api.command.Command;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.policy.RecordPolicies;
import io.corvid.broker.engine.access.Callers;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.cluster.ClusterSettings;
import io.corvid.broker.engine.cluster.ControllerLink;
import io.corvid.broker.engine.cluster.Members;
import io.corvid.broker.engine.cluster.MetadataAcls;
import io.corvid.broker.engine.cluster.MetadataDocuments;
import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.broker.engine.cluster.NodeAccess;
import io.corvid.broker.engine.cluster.OwnClients;
import io.corvid.broker.engine.metrics.BrokerLogs;
import io.corvid.broker.engine.metrics.ClusterMetrics;
import io.corvid.broker.engine.metrics.LagMetrics;
import io.corvid.broker.engine.metrics.RequestMetrics;
import io.corvid.broker.engine.metrics.StorageMetrics;
import io.corvid.broker.engine.policy.Assignments;
import io.corvid.broker.engine.policy.Confirmations;
import io.corvid.broker.engine.policy.PolicyCommand;
import io.corvid.broker.engine.policy.Screening;
import io.corvid.broker.engine.tiered.BrokerTiers;
import io.corvid.kafka.tiered.TieredLogs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafka.server.BrokerServer;
import kafka.server.SharedServer;
import org.jspecify.annotations.Nullable;

/** Publishes what the engine offers to other bundles, each as soon as it works. */
final class EngineServices implements AutoCloseable {
    private final OverseenConfig config;
    private final SharedServer server;
    private final MetadataFeed feed;
    private final Screening screening;
    private final RequestMetrics requests;
    private final Publications publications;
    private final OwnClients clients;
    private final ControllerLink controller;
    private final Members members;
    private final Signer signer;
private final boolean isTiered;
    private final long startMillis = System.currentTimeMillis();
    private boolean following;
    private @Nullable LagMetrics lag;
    private volatile boolean haveMetadata;

    EngineServices(
            OverseenConfig config, SharedServer server, Oversight oversight, Surroundings around, OwnConnections own) {
        this.config = config;
        this.server = server;
        feed = oversight.metadata();
        screening = oversight.screening();
        requests = oversight.metrics();
        isTiered = around.tiering().isOn();
        publications = around.publications();
        clients = new OwnClients(around.kafka(), own, around.settings());
        controller = new ControllerLink(config, server, clients);
        members = new Members(config, server, feed, Set.copyOf(Callers.nodes(config, around.nodePrincipals())));
signer = new Signer(members, new ClusterSettings(feed, controller));
    }

    /** It cannot wait for the end of the start: a broker that ACLs authorize needs them in order to register. */
    void followMetadata() {
        if (!following) {
            following = true;
            feed.loaded().thenRun(() -> {
                publications.publish(Acls.class, new MetadataAcls(feed), Map.of());
                publications.publish(Documents.class, new MetadataDocuments(feed, controller), Map.of());
                publications.publish(
                        RecordPolicies.class, new Assignments(new ClusterSettings(feed, controller)), Map.of());
                publications.publish(Membership.class, members, Map.of());
                signer.start();
measure(requests);
                measure(new ClusterMetrics(config, server, feed));
                if (Quorum.isBroker(config)) {
                    new Confirmations(new ClusterSettings(feed, controller)).confirmFor(config.nodeId(), screening);
                }
                haveMetadata = true;
            });
            server.loader().installPublishers(List.of(feed));
        }
    }

    void publishAccess(String clusterId, @Nullable BrokerServer broker) {
        publications.publish(
                Command.class, config.authorizer().explainCommand(), Map.of(Command.NAME, "access explain"));
        publications.publish(
                Command.class,
                new PolicyCommand(new ClusterSettings(feed, controller), screening, members, broker != null),
                Map.of(Command.NAME, "policy"));
        if (broker != null && isTiered) {
            publications.publish(TieredLogs.class, new BrokerTiers(broker, feed, startMillis), Map.of());
        }
        publications.publish(Permissions.class, config.authorizer().permissions(), Map.of());
        ClusterAccess access = new NodeAccess(clusterId, config, broker, clients, feed, controller);
        publications.publish(ClusterAccess.class, access, Map.of());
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

    boolean haveMetadata() {
        return haveMetadata;
    }

    boolean areSettled() {
        return publications.areSettled();
    }

    @Override
    public void close() {
        signer.close();
controller.close();
    }
}
