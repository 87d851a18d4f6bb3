package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toSet;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import io.corvid.broker.engine.audit.UsageAuditor;
import io.corvid.broker.engine.tls.WatchedTls;
import io.corvid.broker.net.FrameBudget;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import kafka.network.SocketServer;
import kafka.server.BrokerReconfigurable;
import kafka.server.BrokerServer;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.KafkaThread;
import org.apache.kafka.network.SocketServerConfigs;
import org.apache.kafka.server.metrics.KafkaMetricsGroup;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the broker's PLAINTEXT and SSL listeners on Netty, also as listeners come and go at run time. */
final class NettyServer implements BrokerReconfigurable, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(NettyServer.class);

    /** Without {@code queued.max.request.bytes}, requests may hold this part of the size of the heap. */
    private static final int HEAP_PARTS = 4;

    private final KafkaConfig config;
    private final SocketServer kafka;
    private final UsageAuditor usage;
    private final boolean nativeCode;
    private final FrameBudget budget;
    private final HandlerQueue handlers;
    private final ExecutorService strangersThreads;
    private final Map<ListenerName, TakenListener> listeners = new ConcurrentHashMap<>();
    private boolean open;
    private boolean closed;

    NettyServer(BrokerServer broker, RequestPath path, UsageAuditor usage, boolean nativeCode) {
        this.usage = usage;
        this.nativeCode = nativeCode;
        config = broker.config();
        SocketServer sockets = broker.socketServer();
        kafka = sockets;
        long configured = config.queuedMaxBytes();
        budget = new FrameBudget(
                configured > 0 ? configured : Runtime.getRuntime().maxMemory() / HEAP_PARTS, System::nanoTime);
        handlers = new HandlerQueue(
                kafka.dataPlaneRequestChannel(),
                path,
                () -> !sockets.dataPlaneAcceptors().isEmpty());
        strangersThreads = new ThreadPoolExecutor(
                config.numIoThreads(),
                config.numIoThreads(),
                0,
                SECONDS,
                new LinkedBlockingQueue<>(),
                task -> KafkaThread.daemon("corvid-principal-builder", task),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Call before any port accepts. */
    void takeListeners() throws IOException {
        // Registered here it runs before Kafka's own handling of a change, and frees the ports of removed listeners.
        config.dynamicConfig().addBrokerReconfigurable(this);
        follow();
        replaceGauges();
    }

    /** Call when the broker has started, and its authorizer with it. */
    void open() throws IOException {
        // Registered again it runs after Kafka's, and takes the listeners that Kafka has just added.
        config.dynamicConfig().addBrokerReconfigurable(this);
        synchronized (this) {
            follow();
            open = true;
            for (TakenListener listener : listeners.values()) {
                listener.open();
            }
        }
    }

    private synchronized void follow() throws IOException {
        if (closed) {
            return;
        }
        Set<ListenerName> wanted =
                asJava(config.listeners()).stream().map(NettyServer::name).collect(toSet());
        for (ListenerName name : List.copyOf(listeners.keySet())) {
            if (!wanted.contains(name)) {
                requireNonNull(listeners.remove(name)).close();
            }
        }
        for (Endpoint endpoint : asJava(config.dataPlaneListeners())) {
            if (kafka.dataPlaneAcceptors().containsKey(endpoint) && suitsNetty(endpoint)) {
                TakenListener listener = new TakenListener(endpoint, context(endpoint), budget, nativeCode);
                listeners.put(name(endpoint), listener);
                if (open) {
                    listener.open();
                }
            }
        }
    }

    /**
     * Kafka keeps SASL; a listener that must open before the authorizer is ready; and one whose TLS engine is a
     * stranger's code.
     */
    private boolean suitsNetty(Endpoint endpoint) {
        SecurityProtocol protocol = endpoint.securityProtocol();
        boolean ownTls = protocol == SecurityProtocol.SSL
                && !WatchedTls.hasStrangersFactory(TakenListener.settings(config, name(endpoint)));
        return (protocol == SecurityProtocol.PLAINTEXT || ownTls)
                && !config.earlyStartListeners().contains(name(endpoint));
    }

    private ListenerContext context(Endpoint endpoint) {
        ListenerName name = name(endpoint);
        return new ListenerContext(
                name,
                endpoint.securityProtocol(),
                name.equals(config.interBrokerListenerName()),
                requestsRunKafkasCodeOnly(),
                new Principals(name, TakenListener.settings(config, name), strangersThreads),
                handlers,
                usage,
                kafka);
    }

    private boolean requestsRunKafkasCodeOnly() {

        String selector = config.getString("replica.selector.class");
        return !OverseenConfig.namesStrangersAuthorizer(config)
                && (selector == null || selector.startsWith("org.apache.kafka."))
                && config.getClass("client.quota.callback.class") == null;
    }

    private static ListenerName name(Endpoint endpoint) {
        return ListenerName.normalised(endpoint.listener());
    }

    /** Kafka's gauges of these names see only its own network threads and its own memory. */
    private void replaceGauges() {
        if (listeners.isEmpty()) {
            return;
        }
        KafkaMetricsGroup group = new KafkaMetricsGroup("kafka.network", "SocketServer");
        Map.<String, Supplier<Number>>of(
                        "NetworkProcessorAvgIdlePercent", this::idleRatio,
                        "MemoryPoolAvailable", budget::available,
                        "MemoryPoolUsed", budget::held)
                .forEach((name, gauge) -> {
                    group.removeMetric(name);
                    group.newGauge(name, gauge);
                });
    }

    private double idleRatio() {
        return kafka.metrics().metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals(ProcessorMetrics.IDLE_RATIO)
                        && metric.metricName().group().equals(ProcessorMetrics.GROUP)
                        && !config.controllerListenerNames()
                                .contains(metric.metricName().tags().get("listener")))
                .mapToDouble(metric -> Math.min(1, (Double) metric.metricValue()))
                .average()
                .orElse(1);
    }

    Optional<String> describe(Endpoint endpoint) {
        return Optional.ofNullable(listeners.get(name(endpoint))).map(TakenListener::describe);
    }

    /** When this returns, no event loop enters the engine again. */
    synchronized void closeListeners() {
        closed = true;
        listeners.values().forEach(TakenListener::close);
        listeners.clear();
        handlers.stopSubmitting();
        strangersThreads.shutdown();
    }

    /** Call when the engine has stopped. */
    @Override
    public void close() {
        closeListeners();
        handlers.close();
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return Set.of(SocketServerConfigs.LISTENERS_CONFIG);
    }

    @Override
    public void validateReconfiguration(KafkaConfig next) {
        // Kafka's own validation of the listeners is all that is needed.
    }

    @Override
    public void reconfigure(KafkaConfig before, KafkaConfig next) {
        try {
            follow();
        } catch (IOException e) {
            LOG.error("{}", e.getMessage());
        }
    }
}
