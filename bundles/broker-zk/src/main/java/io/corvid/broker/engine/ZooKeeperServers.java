package io.corvid.broker.engine;

import static scala.jdk.javaapi.OptionConverters.toJava;

import io.corvid.api.health.Health;
import io.corvid.broker.engine.audit.SaslFailures;
import io.corvid.broker.engine.audit.ZooKeeperPresent;
import io.corvid.broker.engine.cluster.ClusterSettings;
import io.corvid.broker.engine.cluster.ControllerLink;
import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.broker.engine.cluster.NodeAccess;
import io.corvid.broker.engine.cluster.OwnClients;
import io.corvid.broker.engine.cluster.ZooKeeperImage;
import io.corvid.broker.engine.cluster.ZooKeeperSettings;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kafka.server.AutoTopicCreationManager;
import kafka.server.ControllerNodeProvider;
import kafka.server.KafkaApis;
import kafka.server.KafkaServer;
import kafka.server.MetadataCacheControllerNodeProvider;
import kafka.server.RaftControllerNodeProvider;
import kafka.server.ZkSupport;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.BrokerState;
import org.apache.kafka.server.authorizer.Authorizer;
import scala.Option;

/** A broker in ZooKeeper mode, on our request path. */
final class ZooKeeperServers implements Running {

    private final Assembly parts;
    private final Oversight oversight;
    private final OldConfig config;
    private final KafkaServer server;
    private final OwnClients clients;
    private final ControllerLink controller;
    private final ZooKeeperImage image;
    private final ClusterSettings settings;
    private final CommonServices services;

    ZooKeeperServers(Assembly parts) {
        this.parts = parts;
        MetadataFeed feed = new MetadataFeed();
        oversight = parts.oversight(new Oversight.Scenery(
                () -> server().clusterId(),
                feed,
                new ZooKeeperPresent(this::server),
                hmac -> server().tokenCache().tokenForHmac(Base64.getEncoder().encodeToString(hmac))));
        config = new OldConfig(parts.config(), oversight, this::loadMetadata);
        server = new Broker();
        clients = parts.ownClients();
        controller = new ControllerLink(Release.channel(config, this::anyController), clients);
        image = new ZooKeeperImage(feed, server);
        config.dynamicConfig().tell(image::setClusterWide);
        // During a migration the controller may be KRaft's, and must then be the only one to write there.
        settings = new ClusterSettings(
                feed, config.migrationEnabled() ? controller : new ZooKeeperSettings(server::zkClient));
        services = parts.services(config, settings, Set::of);
    }

    /** Kafka sets each of its parts through its setters, in the order of its start. */
    private final class Broker extends KafkaServer {
        Broker() {
            super(
                    ZooKeeperServers.this.config,
                    Time.SYSTEM,
                    Option.empty(),
                    ZooKeeperServers.this.config.migrationEnabled());
        }

        @Override
        public void metrics_$eq(Metrics metrics) {
            metrics.addReporter(new SaslFailures(metrics, () -> Stream.ofNullable(socketServer()), oversight.usage()));
            super.metrics_$eq(metrics);
        }

        @Override
        public void dataPlaneRequestProcessor_$eq(KafkaApis original) {
            ZooKeeperRole role = new ZooKeeperRole(
                    (ZkSupport) original.metadataSupport(),
                    kafkas -> Release.forwarding(kafkas, oversight, controller));
            AutoTopicCreationManager creation = new AuditedCreation(
                    original.autoTopicCreationManager(),
                    role,
                    oversight,
                    parts.around().audit());
            super.dataPlaneRequestProcessor_$eq(new OldPath(original.requestChannel(), oversight, role)
                    .handlers(original, role, creation, brokerTopicStats()));
        }

        @Override
        public String loggerName() {
            return KafkaServer.class.getName();
        }
    }

    private KafkaServer server() {
        return server;
    }

    private ControllerNodeProvider anyController() {
        return new MetadataCacheControllerNodeProvider(
                server.metadataCache(),
                config,
                () -> Option.apply(server.quorumControllerNodeProvider())
                        .map(RaftControllerNodeProvider::getControllerInfo));
    }

    private Authorizer loadMetadata() {
        Authorizer acls = image.follow();
        if (Assembly.hasPolicies(settings.current())) {
            Exit.exit(1, Assembly.NO_POLICIES);
        }
        services.publishMetadata();
        return acls;
    }

    @Override
    public void start() {
        new ListenerSecurity(oversight.credentials().tls()).guard(config);
        server.startup();
        NodeAccess.Broker own =
                listener -> toJava(server.metadataCache().getAliveBrokerNode(config.brokerId(), listener));
        parts.publishAccess(
                services,
                config,
                new NodeAccess(
                        server.clusterId(),
                        config,
                        own,
                        clients,
                        oversight.auditor().present(),
                        settings,
                        controller));
    }

    /** Kafka gives up on ZooKeeper by itself, after {@code zookeeper.connection.timeout.ms}. */
    @Override
    public void abandonStart() {}

    @Override
    public boolean isRecovering() {
        return server.brokerState() == BrokerState.RECOVERY;
    }

    @Override
    public String awaited() {
        return "Waiting for ZooKeeper";
    }

    @Override
    public Health health() {
        return server.metadataCache().hasAliveBroker(config.brokerId())
                ? services.health(
                        false, summary(), () -> config.warnings(parts.around().kafka()))
                : Health.starting("Waiting for the controller");
    }

    @Override
    public String summary() {
        return Assembly.summary(config, server.clusterId());
    }

    @Override
    public boolean isOpen() {
        return oversight.gate().isOpen();
    }

    @Override
    public void tend() {
        config.dynamicConfig().retry();
        oversight.credentials().tls().follow(List.of(parts.config(), config), ListenerSecurity::listeners);
    }

    @Override
    public boolean hasShutItselfDown() {
        return server.isShutdown();
    }

    @Override
    public void close() {
        services.close();
        image.close();
        try {
            server.shutdown(KraftRoles.HANDOVER_LIMIT);
        } finally {
            controller.close();
            oversight.auditor().close();
            settings.feed().close();
        }
    }
}
