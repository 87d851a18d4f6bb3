package io.corvid.broker.engine;

import static scala.jdk.javaapi.OptionConverters.toJava;

import io.corvid.api.health.Health;
import io.corvid.broker.engine.audit.PresentImage;
import io.corvid.broker.engine.audit.SaslFailures;
import io.corvid.broker.engine.cluster.ClusterSettings;
import io.corvid.broker.engine.cluster.ControllerLink;
import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.broker.engine.cluster.NodeAccess;
import io.corvid.broker.engine.cluster.OwnClients;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import kafka.server.BrokerServer;
import kafka.server.ControllerApis;
import kafka.server.ControllerServer;
import kafka.server.KafkaApis;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.MetadataSupport;
import kafka.server.RaftControllerNodeProvider;
import kafka.server.RaftSupport;
import kafka.server.Server;
import kafka.server.SharedServer;
import kafka.server.StandardFaultHandlerFactory;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.BrokerState;
import org.apache.kafka.metadata.bootstrap.BootstrapMetadata;
import org.apache.kafka.metadata.properties.MetaPropertiesEnsemble;
import org.apache.kafka.raft.QuorumConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** A KRaft controller, broker or both, put together as {@link KafkaRaftServer} does but on our request path. */
final class MigrationServers implements Running {
    private static final Logger KAFKA_LOG = LoggerFactory.getLogger(KafkaRaftServer.class);

    private final Assembly parts;
    private final Oversight oversight;
    private final OldConfig ofBroker;
    private final OldConfig ofController;
    private final String clusterId;
    private final SharedServer shared;
    private final @Nullable BrokerServer broker;
    private final KraftRoles roles;
    private final OwnClients clients;
    private final ControllerLink link;
    private final ClusterSettings settings;
    private final CommonServices services;
    private boolean following;

    MigrationServers(Assembly parts) {
        this.parts = parts;
        KafkaConfig config = parts.config();
        Tuple2<MetaPropertiesEnsemble, BootstrapMetadata> storage =
                KafkaRaftServer.initializeLogDirs(config, KAFKA_LOG, "");
        clusterId = storage._1().clusterId().orElseThrow();
        MetadataFeed feed = new MetadataFeed();
        oversight = parts.oversight(new Oversight.Scenery(
                storage._1().clusterId()::orElseThrow, feed, new PresentImage(feed), hmac -> roles().token(hmac)));
        ofBroker = new OldConfig(config, oversight, () -> null);
        ofController = new OldConfig(config, oversight, () -> null);
        Metrics metrics = Server.initializeMetrics(config, Time.SYSTEM, clusterId);
        metrics.addReporter(new SaslFailures(metrics, () -> roles().socketServers(), oversight.usage()));
        SharedServer made = sharedServer(storage._1(), metrics);
        shared = made;
        broker = Quorum.isBroker(config) ? new Broker() : null;
        roles = new KraftRoles(shared, broker, Quorum.isController(config) ? new Controller(storage._2()) : null);
        clients = parts.ownClients();
        link = new ControllerLink(
                Release.channel(role(), () -> RaftControllerNodeProvider.apply(made.raftManager(), role())), clients);
        settings = new ClusterSettings(feed, link);
        services = parts.services(role(), settings, Quorum.voters(config, shared, feed));
    }

    private SharedServer sharedServer(MetaPropertiesEnsemble storage, Metrics metrics) {
        KafkaConfig config = parts.config();
        return new SharedServer(
                new OldConfig(config, oversight, () -> null),
                storage,
                Time.SYSTEM,
                metrics,
                CompletableFuture.completedFuture(QuorumConfig.parseVoterConnections(config.quorumVoters())),
                QuorumConfig.parseBootstrapServers(config.quorumBootstrapServers()),
                new StandardFaultHandlerFactory()) {
            @Override
            public KafkaConfig brokerConfig() {
                return ofBroker;
            }

            @Override
            public KafkaConfig controllerConfig() {
                return ofController;
            }

            @Override
            public String loggerName() {
                return SharedServer.class.getName();
            }
        };
    }

    private final class Broker extends BrokerServer {
        Broker() {
            super(shared);
        }

        @Override
        public void dataPlaneRequestProcessor_$eq(KafkaApis original) {
            followMetadata();
            MetadataSupport support =
                    new RaftSupport(Release.forwarding(forwardingManager(), oversight, link), metadataCache());
            super.dataPlaneRequestProcessor_$eq(new OldPath(original.requestChannel(), oversight, request -> true)
                    .handlers(original, support, original.autoTopicCreationManager(), brokerTopicStats()));
        }

        @Override
        public String loggerName() {
            return BrokerServer.class.getName();
        }
    }

    private final class Controller extends ControllerServer {
        Controller(BootstrapMetadata bootstrap) {
            super(shared, KafkaRaftServer.configSchema(), bootstrap);
        }

        @Override
        public void controllerApis_$eq(ControllerApis original) {
            followMetadata();
            super.controllerApis_$eq(new OldPath(
                            original.requestChannel(), oversight, Role.ofController(original.controller()::isActive))
                    .handlers(original));
        }

        @Override
        public String loggerName() {
            return ControllerServer.class.getName();
        }
    }

    private OldConfig role() {
        return Quorum.isBroker(parts.config()) ? ofBroker : ofController;
    }

    private void followMetadata() {
        if (!following) {
            following = true;
            settings.feed().loaded().thenRun(() -> {
                if (broker != null && Assembly.hasPolicies(settings.current())) {
                    Exit.exit(1, Assembly.NO_POLICIES);
                }
                services.publishMetadata();
            });
            shared.loader().installPublishers(List.of(settings.feed()));
        }
    }

    /** For what is made before the roles, and asks only later. */
    private KraftRoles roles() {
        return roles;
    }

    @Override
    public void start() {
        roles.start(new ListenerSecurity(oversight.credentials().tls()), ofBroker);
        BrokerServer own = broker;
        NodeAccess.Broker self = own == null
                ? null
                : listener -> toJava(own.metadataCache().getAliveBrokerNode(ofBroker.nodeId(), listener));
        parts.publishAccess(
                services,
                role(),
                new NodeAccess(
                        clusterId, role(), self, clients, oversight.auditor().present(), settings, link));
    }

    @Override
    public void abandonStart() {
        roles.abandonStart();
    }

    @Override
    public boolean isRecovering() {
        return roles.isBroker(BrokerState.RECOVERY);
    }

    @Override
    public String awaited() {
        return CommonServices.NO_QUORUM;
    }

    @Override
    public Health health() {

        return services.health(
                roles.isLeaderless(),
                summary(),
                () -> role().warnings(parts.around().kafka()));
    }

    @Override
    public String summary() {
        return Assembly.summary(role(), clusterId)
                + switch (settings.feed().image().features().zkMigrationState()) {
                    case PRE_MIGRATION -> ". The migration waits for every broker in ZooKeeper mode";
                    case MIGRATION -> ". The metadata has been migrated, and is still written to ZooKeeper too";
                    case POST_MIGRATION -> ". The migration is complete";
                    default -> "";
                };
    }

    @Override
    public boolean isOpen() {
        return oversight.gate().isOpen();
    }

    @Override
    public void tend() {
        ofBroker.dynamicConfig().retry();
        ofController.dynamicConfig().retry();
        oversight
                .credentials()
                .tls()
                .follow(List.of(parts.config(), ofBroker, ofController), ListenerSecurity::listeners);
    }

    @Override
    public boolean hasShutItselfDown() {
        return roles.hasShutItselfDown();
    }

    @Override
    public void close() {
        services.close();
        try {
            roles.stop();
        } finally {
            link.close();
            oversight.auditor().close();
        }
    }
}
