package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import io.corvid.broker.engine.tls.WatchedTls;
import io.corvid.broker.net.FrameBudget;
import io.corvid.broker.net.Listener;
import io.corvid.broker.net.ListenerSettings;
import io.corvid.broker.net.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import kafka.network.DataPlaneAcceptor;
import kafka.network.Processor;
import kafka.network.SocketServer;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.network.ListenerReconfigurable;
import org.apache.kafka.common.network.SslChannelBuilder;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.network.SocketServerConfigs;
import org.jspecify.annotations.Nullable;

/** One of the broker's listeners, taken from Kafka's socket server and served by Netty. */
final class TakenListener implements ListenerReconfigurable, AutoCloseable {
    private static final String THREADS = SocketServerConfigs.NUM_NETWORK_THREADS_CONFIG;

    private final KafkaConfig config;
    private final ListenerContext context;
    private final Transport transport;
    private final Endpoint endpoint;
    private final @Nullable ListenerTls tls;
    private final Listener listener;
    private volatile int threads;
    private boolean bound;

    /** Kafka has made its own acceptor for the endpoint, and here loses it. */
    TakenListener(Endpoint configured, ListenerContext context, FrameBudget budget, boolean nativeCode)
            throws IOException {
        this.context = context;
        SocketServer kafka = context.kafkaSockets();
        config = kafka.config();
        transport = Transport.best(nativeCode);
        Map<String, Object> settings = settings(config, context.name());
        threads = (Integer) requireNonNull(settings.get(THREADS));
        // For port 0, Kafka has already chosen a port and put it in the broker's registration.
        endpoint = new Endpoint(
                configured.listener(),
                configured.securityProtocol(),
                configured.host(),
                kafka.boundPort(context.name()));
        List<Integer> processorIds = dismissAcceptor(kafka, configured);

        kafka.connectionQuotas().addListener(config, context.name());
        tls = context.protocol() == SecurityProtocol.SSL
                ? new ListenerTls(context.name(), context.interBroker(), nativeCode)
                : null;
        if (tls != null) {
            tls.configure(settings);
            config.addReconfigurable(tls);
        }
        listener = new Listener(limits(), new KafkaProtocol(context, tls, processorIds), transport, budget, threads);
        config.addReconfigurable(this);
        if (configured.port() == 0) {
            bind();
        }
    }

    /** The listener's settings as Kafka hands them to plugins: its own keys parsed, and all others as given. */
    static Map<String, Object> settings(KafkaConfig config, ListenerName name) {
        Map<String, Object> settings = new HashMap<>(config.originals());
        settings.putAll(WatchedTls.silenced(config.valuesWithPrefixOverride(name.configPrefix())));
        return settings;
    }

    private List<Integer> dismissAcceptor(SocketServer kafka, Endpoint configured) {
        DataPlaneAcceptor acceptor = requireNonNull(kafka.dataPlaneAcceptors().get(configured));
        List<Integer> ids =
                asJava(acceptor.processors()).stream().map(Processor::id).toList();
        // Removing a listener closes its TLS builders but leaves them registered, right after their acceptor. On the
        // inter-broker listener they would veto every keystore change.
        List.copyOf(config.dynamicConfig().reconfigurables()).stream()
                .dropWhile(registered -> !registered.equals(acceptor))
                .skip(1)
                .limit(ids.size())
                .takeWhile(SslChannelBuilder.class::isInstance)
                .forEach(config::removeReconfigurable);
        config.removeReconfigurable(acceptor);
        kafka.removeListeners(asScala(List.of(configured)));
        ids.forEach(kafka.dataPlaneRequestChannel()::removeProcessor);
        return ids;
    }

    private ListenerSettings limits() {
        return new ListenerSettings(
                context.name().value(),
                config.socketListenBacklogSize(),
                config.socketSendBufferBytes(),
                config.socketReceiveBufferBytes(),
                config.socketRequestMaxBytes(),
                Duration.ofMillis(config.connectionsMaxIdleMs()),
                Duration.ofMillis(config.failedAuthenticationDelayMs()),
                context.interBroker());
    }

    /** A port opens only when it will be served, since some tools take an open port for readiness. */
    void open() throws IOException {
        bind();
        listener.accept();
    }

    private void bind() throws IOException {
        if (!bound) {
            bound = true;
            listener.bind(Quorum.bindAddress(endpoint));
        }
    }

    String describe() {
        return endpoint.listener() + "://"
                + Utils.formatAddress(requireNonNullElse(endpoint.host(), ""), endpoint.port()) + " (netty, "
                + transport.name().toLowerCase(Locale.ROOT) + (tls == null ? "" : ", " + tls.provider()) + ")";
    }

    @Override
    public void close() {
        config.removeReconfigurable(this);
        // Also wakes an accept thread that waits for a free slot.
        context.kafkaSockets().connectionQuotas().removeListener(config, context.name());
        listener.close();
        if (tls != null) {
            config.removeReconfigurable(tls);
            tls.close();
        }
    }

    @Override
    public ListenerName listenerName() {
        return context.name();
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return Set.of(THREADS);
    }

    /** Kafka's own rule. */
    @Override
    public void validateReconfiguration(Map<String, ?> settings) {
        int wanted = (Integer) requireNonNull(settings.get(THREADS));
        if (wanted < Math.max(1, threads / 2) || wanted > threads * 2) {
            throw new ConfigException(THREADS, wanted, "it must be between half and double the present " + threads);
        }
    }

    @Override
    public void reconfigure(Map<String, ?> settings) {
        threads = (Integer) requireNonNull(settings.get(THREADS));
        listener.resize(threads);
    }

    @Override
    public void configure(Map<String, ?> settings) {
        reconfigure(settings);
    }
}
