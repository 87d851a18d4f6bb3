package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import io.corvid.api.health.Health;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.audit.PresentImage;
import io.corvid.broker.engine.audit.SaslFailures;
import io.corvid.broker.engine.cluster.ControllerLink;
import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.credentials.metrics.CertificateExpiry;
import io.corvid.credentials.tls.Stores;
import io.corvid.kafka.KafkaRuntime;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import kafka.server.BrokerServer;
import kafka.server.ControllerServer;
import kafka.server.KafkaBroker;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.KafkaRequestHandlerPoolFactory;
import kafka.server.Server;
import kafka.server.SharedServer;
import kafka.server.StandardFaultHandlerFactory;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.utils.AppInfoParser;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.BrokerState;
import org.apache.kafka.metadata.bootstrap.BootstrapMetadata;
import org.apache.kafka.metadata.properties.MetaPropertiesEnsemble;
import org.apache.kafka.raft.QuorumConfig;
import org.apache.kafka.server.ServerSocketFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** The node's controller and broker, put together as {@link KafkaRaftServer} does but on our request path. */
final class Servers implements Running {
    /** Kafka's own logger, which writes to the file and not to the console. */
    private static final Logger KAFKA_LOG = LoggerFactory.getLogger(KafkaRaftServer.class);

    private static final String APP_INFO = "kafka.server";

    private final KafkaConfig config;
    private final OverseenConfig ofBroker;
    private final OverseenConfig ofController;
    private final KafkaRuntime kafka;
    private final Oversight oversight;
    private final RecordChecks checks;
    private final Tiering tiering;
    private final EngineServices services;
    private final String clusterId;
    private final Metrics metrics;
    private final SharedServer shared;
    private final HandlerPools pools;
    private final KraftRoles roles;
    private final @Nullable BrokerServer broker;

    Servers(KafkaConfig config, CurrentCore core, Surroundings around, Credentials credentials, OwnConnections own) {
        this.config = config;
        kafka = around.kafka();
        Tuple2<MetaPropertiesEnsemble, BootstrapMetadata> storage =
                KafkaRaftServer.initializeLogDirs(config, KAFKA_LOG, "");
        clusterId = storage._1().clusterId().orElseThrow();
        metrics = Server.initializeMetrics(config, Time.SYSTEM, clusterId);
        MetadataFeed feed = new MetadataFeed();
        oversight = Oversight.of(
                config,
                around,
                credentials,
                own,
                new Oversight.Scenery(
                        storage._1().clusterId()::orElseThrow,
                        feed,
                        new PresentImage(feed),
                        hmac -> roles().token(hmac)));
        checks = RecordChecks.of(oversight, core.policies(), around.audit(), metrics);
        tiering = core.tiering();
        // As in Kafka, each role has a configuration of its own, which dynamic settings change.
        ofBroker = new OverseenConfig(config, oversight, tiering);
        ofController = new OverseenConfig(config, oversight, tiering);

        metrics.addReporter(new SaslFailures(metrics, () -> roles().socketServers(), oversight.usage()));
        pools = new HandlerPools(
                this::requireBroker, core.network(), checks, this::followMetadata, this::controllerLink);
        shared = sharedServer(storage._1());
        broker = Quorum.isBroker(config) ? new BrokerServer(shared) : null;
        roles = new KraftRoles(
                shared,
                broker,
                Quorum.isController(config)
                        ? new ControllerServer(shared, KafkaRaftServer.configSchema(), storage._2())
                        : null);
        services = new EngineServices(broker == null ? ofController : ofBroker, shared, checks, around, own);
    }

    private SharedServer sharedServer(MetaPropertiesEnsemble storage) {
        return new SharedServer(
                new OverseenConfig(config, oversight, tiering),
                storage,
                Time.SYSTEM,
                metrics,
                CompletableFuture.completedFuture(
                        QuorumConfig.parseVoterConnections(config.quorumConfig().voters())),
                QuorumConfig.parseBootstrapServers(config.quorumConfig().bootstrapServers()),
                new StandardFaultHandlerFactory(),
                ServerSocketFactory.INSTANCE) {
            @Override
            public KafkaRequestHandlerPoolFactory requestHandlerPoolFactory() {
                return pools;
            }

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

    /** Catches up with what {@code kafka-configs.sh} has changed. */
    @Override
    public void tend() {
        noteTiering();
        ofBroker.dynamicConfig().retry();
        ofController.dynamicConfig().retry();
        oversight.credentials().tls().follow(List.of(config, ofBroker, ofController), ListenerSecurity::listeners);
    }

    /** Call it while the node serves. */
    private void noteTiering() {
        if (broker != null) {
            tiering.note(broker);
        }
    }

    private ControllerLink controllerLink() {
        return services.controller();
    }

    private void followMetadata() {
        services.followMetadata();
    }

    @Override
    public boolean isOpen() {
        return oversight.gate().isOpen();
    }

    private BrokerServer requireBroker() {
        return requireNonNull(broker);
    }

    /** For what is made before the roles, and asks only later. */
    private KraftRoles roles() {
        return roles;
    }

    @Override
    public void start() throws IOException {
        roles.start(new ListenerSecurity(oversight.credentials().tls()), ofBroker);
        pools.openListeners();
        services.publishAccess(clusterId, broker, tiering.isOn());
        services.measure(new CertificateExpiry(this::stores));
        AppInfoParser.registerAppInfo(APP_INFO, Integer.toString(config.nodeId()), metrics, Time.SYSTEM.milliseconds());
        KAFKA_LOG.info("[KafkaRaftServer nodeId={}] {}", config.nodeId(), KafkaBroker.STARTED_MESSAGE());
    }

    private Map<String, Stores> stores() {
        OverseenConfig current = broker == null ? ofController : ofBroker;
        return kafka.call(
                Servers.class,
                () -> oversight.credentials().tls().loadedStores(current, ListenerSecurity.listeners(current)));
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
        return services.common().health(roles.isLeaderless(), summary(), () -> {
            Set<String> warnings = (broker == null ? ofController : ofBroker).warnings(kafka);
            warnings.addAll(broker == null ? List.of() : checks.screening().warnings());
            return warnings;
        });
    }

    @Override
    public String summary() {
        KafkaConfig current = broker == null ? config : broker.config();
        String listeners =
                asJava(current.listeners()).stream().map(pools::describe).collect(joining(", "));
        return "Node " + config.nodeId() + " of cluster " + clusterId + " ("
                + String.join(" and ", config.getList("process.roles")) + ") listens on " + listeners;
    }

    @Override
    public boolean hasShutItselfDown() {
        return roles.hasShutItselfDown();
    }

    /** Moves leadership away, closes the listeners, stops the engine, and only then frees the memory of requests. */
    @Override
    public void close() {
        checks.screening().brokerStops();
        services.stopReadingLogs();
        services.common().close();
        try {
            if (roles.isBroker(BrokerState.RUNNING)) {
                noteTiering();
            }
        } finally {
            stop();
        }
    }

    private void stop() {
        try {
            roles.stop();
        } finally {
            pools.close();
            services.close();
            oversight.auditor().close();
            checks.screening().close();
            AppInfoParser.unregisterAppInfo(APP_INFO, Integer.toString(config.nodeId()), metrics);
        }
    }
}
