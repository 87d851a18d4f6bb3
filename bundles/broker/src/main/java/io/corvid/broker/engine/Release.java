package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import io.corvid.broker.engine.cluster.ControllerChannel;
import io.corvid.broker.engine.cluster.ControllerLink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kafka.network.Processor;
import kafka.network.SocketServer;
import kafka.server.BrokerReconfigurable;
import kafka.server.ForwardingManager;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.clients.NodeApiVersions;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.network.ChannelBuilder;
import org.apache.kafka.common.network.ChannelBuilders;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.record.internal.BaseRecords;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.ApiVersionsResponse;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.security.authenticator.CredentialCache;
import org.apache.kafka.common.security.token.delegation.internals.DelegationTokenCache;
import org.apache.kafka.common.utils.LogContext;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.image.ClientQuotaImage;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.metadata.BrokerRegistration;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.network.SocketServerConfigs;
import org.apache.kafka.server.NodeToControllerChannelManagerImpl;
import org.apache.kafka.server.RaftControllerNodeProvider;
import org.apache.kafka.server.common.ControllerRequestCompletionHandler;
import org.apache.kafka.server.common.MetadataVersion;
import org.apache.kafka.server.logger.LoggingController;
import org.jspecify.annotations.Nullable;

/**
 * What the shared sources need of Kafka, as this core's release spells it. The other core has a class of this name too.
 */
public final class Release {
    /** Whether this core enforces record policies. */
    public static final boolean SCREENS_RECORDS = true;

    public static final BaseRecords NO_RECORDS = MemoryRecords.EMPTY;

    private Release() {}

    public static List<Endpoint> listeners(KafkaConfig config) {
        return asJava(config.listeners());
    }

    static Endpoint controllerListener(KafkaConfig config) {
        return config.controllerListeners().head();
    }

    static Endpoint advertisedControllerListener(KafkaConfig config) {
        return config.effectiveAdvertisedControllerListeners().head();
    }

    public static String name(Endpoint listener) {
        return listener.listener();
    }

    public static List<String> controllerListenerNames(KafkaConfig config) {
        return config.controllerListenerNames();
    }

    public static @Nullable SecurityProtocol protocol(KafkaConfig config, ListenerName listener) {
        return config.effectiveListenerSecurityProtocolMap().get(listener);
    }

    static List<String> logDirs(KafkaConfig config) {
        return config.logDirs();
    }

    public static Optional<MetadataVersion> metadataVersion(MetadataImage image) {
        return image.features().metadataVersion();
    }

    /** Only Kafka 3.9 has such brokers. */
    public static boolean isInZooKeeperMode(BrokerRegistration broker) {
        return false;
    }

    public static Map<String, Double> quotas(ClientQuotaImage entity) {
        return entity.quotas();
    }

    public static Map<String, String> loggers() {
        return LoggingController.loggers();
    }

    public static Stream<Processor> processors(SocketServer server, String listener) {
        return server.dataPlaneAcceptors().entrySet().stream()
                .filter(acceptor -> acceptor.getKey().listener().equals(listener))
                .flatMap(acceptor -> asJava(acceptor.getValue().processors().toList()).stream());
    }

    static Formatter formatter(KafkaConfig config) {
        return new Formatter().setUnstableFeatureVersionsEnabled(config.unstableFeatureVersionsEnabled());
    }

    static ChannelBuilder clientChannels(KafkaConfig config, ListenerName listener, LogContext log) {
        return ChannelBuilders.clientChannelBuilder(
                requireNonNull(protocol(config, listener)),
                JaasContext.Type.SERVER,
                config,
                listener,
                config.saslMechanismControllerProtocol(),
                Time.SYSTEM,
                log);
    }

    static ChannelBuilder serverChannels(
            KafkaConfig config, Endpoint listener, CredentialCache users, DelegationTokenCache tokens) {
        ListenerName name = ListenerName.normalised(name(listener));
        return ChannelBuilders.serverChannelBuilder(
                name,
                Quorum.isBroker(config) && name.equals(config.interBrokerListenerName()),
                listener.securityProtocol(),
                config,
                users,
                tokens,
                Time.SYSTEM,
                new LogContext(),
                version -> new ApiVersionsResponse(new ApiVersionsResponseData()));
    }

    static BrokerReconfigurable whenListenersChange(Consumer<KafkaConfig> validation) {
        return new BrokerReconfigurable() {
            @Override
            public Set<String> reconfigurableConfigs() {
                return Set.of(SocketServerConfigs.LISTENERS_CONFIG);
            }

            @Override
            public void validateReconfiguration(KafkaConfig next) {
                validation.accept(next);
            }

            @Override
            public void reconfigure(KafkaConfig before, KafkaConfig next) {
                // Kafka makes the change.
            }
        };
    }

    static ControllerChannel.Opener channel(KafkaConfig config, Supplier<RaftControllerNodeProvider> controller) {
        return (metrics, limit) -> {
            var channel = new NodeToControllerChannelManagerImpl(
                    controller.get(), Time.SYSTEM, metrics, config, "corvid", "corvid-", limit.toMillis());
            channel.start();
            return new ControllerChannel() {
                @Override
                public void send(
                        AbstractRequest.Builder<?> request, Consumer<ClientResponse> onResponse, Runnable onTimeout) {
                    channel.sendRequest(request, new ControllerRequestCompletionHandler() {
                        @Override
                        public void onComplete(ClientResponse response) {
                            onResponse.accept(response);
                        }

                        @Override
                        public void onTimeout() {
                            onTimeout.run();
                        }
                    });
                }

                @Override
                public void close() throws InterruptedException {
                    channel.shutdown();
                }
            };
        };
    }

    static ForwardingManager forwarding(ForwardingManager kafkas, Oversight oversight, ControllerLink controller) {
        return new Forwarder(kafkas, oversight, controller) {
            @Override
            public Optional<NodeApiVersions> controllerApiVersions() {
                return kafkas.controllerApiVersions();
            }
        };
    }
}
