package io.corvid.broker.engine;

import io.corvid.credentials.node.EngineHealth;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import com.yammer.metrics.core.Gauge;
import com.yammer.metrics.core.MetricsRegistry;
import io.corvid.api.health.Health;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.audit.SaslFailures;
import io.corvid.broker.engine.cluster.ControllerLink;
import io.corvid.credentials.metrics.CertificateExpiry;
import io.corvid.credentials.tls.Stores;
import io.corvid.kafka.KafkaRuntime;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import kafka.network.SocketServer;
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
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.apache.kafka.common.utils.AppInfoParser;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.BrokerState;
import org.apache.kafka.metadata.bootstrap.BootstrapMetadata;
import org.apache.kafka.metadata.properties.MetaPropertiesEnsemble;
import org.apache.kafka.raft.QuorumConfig;
import org.apache.kafka.server.ServerSocketFactory;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** The node's controller and broker, put together as {@link KafkaRaftServer} does but on our request path. */
final class Servers implements AutoCloseable {
    /** Kafka's own logger, which writes to the file and not to the console. */
    private static final Logger KAFKA_LOG = LoggerFactory.getLogger(KafkaRaftServer.class);

    private static final String APP_INFO = "kafka.server";

    /** Kafka would wait five minutes for a quorum that may be gone, as when a whole cluster stops. */
    private static final Duration HANDOVER_LIMIT = Duration.ofSeconds(30);

    private final KafkaConfig config;
    private final OverseenConfig ofBroker;
    private final OverseenConfig ofController;
    private final KafkaRuntime kafka;
    private final Oversight oversight;
    private final EngineServices services;
    private final String clusterId;
    private final Metrics metrics;
    private final SharedServer shared;
    private final HandlerPools pools;
    private final @Nullable ControllerServer controller;
    private final @Nullable BrokerServer broker;

    Servers(
            KafkaConfig config,
            NetworkOptions network,
            Surroundings around,
            Credentials credentials,
            OwnConnections own) {
        this.config = config;
        kafka = around.kafka();
        Tuple2<MetaPropertiesEnsemble, BootstrapMetadata> storage =
                KafkaRaftServer.initializeLogDirs(config, KAFKA_LOG, "");
        clusterId = storage._1().clusterId().orElseThrow();
        metrics = Server.initializeMetrics(config, Time.SYSTEM, clusterId);
        oversight = Oversight.of(config, around, credentials, own, clusterId, metrics, this::token);
        // As in Kafka, each role has a configuration of its own, which dynamic settings change.
        ofBroker = new OverseenConfig(config, oversight);
        ofController = new OverseenConfig(config, oversight);

        metrics.addReporter(new SaslFailures(metrics, this::socketServers, oversight.usage()));
        pools = new HandlerPools(this::requireBroker, network, oversight, this::followMetadata, this::controllerLink);
        shared = sharedServer(storage._1());
        broker = Quorum.isBroker(config) ? new BrokerServer(shared) : null;
        controller = Quorum.isController(config)
                ? new ControllerServer(shared, KafkaRaftServer.configSchema(), storage._2())
                : null;
        services = new EngineServices(broker == null ? ofController : ofBroker, shared, oversight, around, own);
    }

    private SharedServer sharedServer(MetaPropertiesEnsemble storage) {
        return new SharedServer(
                new OverseenConfig(config, oversight),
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

    private Stream<SocketServer> socketServers() {
        return Stream.of(
                        broker == null ? null : broker.socketServer(),
                        controller == null ? null : controller.socketServer())
                .filter(Objects::nonNull);
    }

    /** Catches up with what {@code kafka-configs.sh} has changed. */
    void followSettings() {
        ofBroker.dynamicConfig().retry();
        ofController.dynamicConfig().retry();
        oversight.credentials().tls().follow(List.of(config, ofBroker, ofController), ListenerSecurity::listeners);
    }

    /** Call it while the node serves. */
    void noteTiering() {
        if (broker != null) {
            oversight.tiering().note(broker);
        }
    }

    private ControllerLink controllerLink() {
        return services.controller();
    }

    private void followMetadata() {
        services.followMetadata();
    }

    private @Nullable TokenInformation token(byte[] hmac) {
        return (controller == null ? requireBroker().tokenCache() : controller.tokenCache())
                .tokenForHmac(Base64.getEncoder().encodeToString(hmac));
    }

    /** Whether whoever can connect may do anything. */
    boolean isOpen() {
        return oversight.gate().isOpen();
    }

    private BrokerServer requireBroker() {
        return requireNonNull(broker);
    }

    /** Blocks until the node serves, which for a broker needs the quorum. */
    void start() throws IOException {
        if (controller != null) {
            controller.startup();
        }
        if (broker != null) {
            ofBroker.dynamicConfig()
                    .addBrokerReconfigurable(
                            new ListenerSecurity(oversight.credentials().tls()));
            broker.startup();
            pools.openListeners();
        }
        services.publishAccess(clusterId, broker);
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

    /** From another thread, makes a start that waits for the quorum fail. */
    void abandonStart() {
        if (broker != null && broker.lifecycleManager() != null && broker.brokerState() == BrokerState.STARTING) {
            broker.lifecycleManager().beginShutdown();
        }
    }

    /** Whether the start has nothing left to read from disk, so that an interrupt can do the storage no harm. */
    boolean awaitsAuthorizer() {
        return broker == null || broker.brokerState() != BrokerState.RECOVERY;
    }

    Health progress() {
        boolean recovering = broker != null && broker.brokerState() == BrokerState.RECOVERY;
        return Health.starting(recovering ? EngineHealth.RECOVERING : "Waiting for the controller quorum");
    }

    Health health() {
        boolean leaderless = broker == null
                && shared.raftManager().client().leaderAndEpoch().leaderId().isEmpty();
        if (leaderless || !services.haveMetadata()) {
            return Health.starting("Waiting for the controller quorum");
        }
        if (!services.areSettled()) {
            return Health.starting("Starting what needs the cluster");
        }
        OverseenConfig current = broker == null ? ofController : ofBroker;
        // Reading a listener's settings loads the classes that they name.
        Set<String> warnings = kafka.call(
                Servers.class,
                () -> oversight.credentials().tls().warnings(current, ListenerSecurity.listeners(current)));
        warnings.addAll(current.dynamicConfig().warnings());
        warnings.addAll(broker == null ? List.of() : oversight.screening().warnings());
        return warnings.isEmpty()
                ? Health.ready(summary())
                : Health.degraded(summary() + ". " + String.join(" ", warnings));
    }

    String summary() {
        KafkaConfig current = broker == null ? config : broker.config();
        String listeners =
                asJava(current.listeners()).stream().map(pools::describe).collect(joining(", "));
        return "Node " + config.nodeId() + " of cluster " + clusterId + " ("
                + String.join(" and ", config.getList("process.roles")) + ") listens on " + listeners;
    }

    boolean hasShutItselfDown() {
        return broker != null && broker.isShutdown();
    }

    /** Moves leadership away, closes the listeners, stops the engine, and only then frees the memory of requests. */
    @Override
    public void close() {
        services.stopReadingLogs();
        try {
            if (broker != null) {
                if (broker.brokerState() == BrokerState.RUNNING) {
                    noteTiering();
                }
                broker.shutdown(HANDOVER_LIMIT);
            }
        } finally {
            if (controller != null) {
                controller.shutdown();
            }
            pools.close();
            services.close();
            oversight.auditor().close();
            oversight.screening().close();
            AppInfoParser.unregisterAppInfo(APP_INFO, Integer.toString(config.nodeId()), metrics);
            removeGauges();
        }
    }

    /** The registry keeps the first gauge of a name, which would go on describing, and holding, this broker. */
    private static void removeGauges() {
        MetricsRegistry registry = KafkaYammerMetrics.defaultRegistry();
        Map.copyOf(registry.allMetrics()).forEach((name, metric) -> {
            if (metric instanceof Gauge) {
                registry.removeMetric(name);
            }
        });
    }
}
