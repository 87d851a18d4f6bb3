package io.corvid.broker.engine.cluster;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.broker.engine.Release;
import io.corvid.broker.engine.audit.Present;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopic;
import org.apache.kafka.common.message.CreateTopicsRequestData.CreatableTopicConfig;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** The way from this node's services to its cluster. */
public final class NodeAccess implements ClusterAccess {
    /** This node's broker. */
    public interface Broker {
        /** Nothing while it is not part of the cluster. */
        Optional<Node> on(ListenerName listener);
    }

    private final String clusterId;
    private final KafkaConfig config;
    private final @Nullable Broker broker;
    private final OwnClients clients;
    private final Present present;
    private final ClusterSettings cluster;
    private final ControllerLink controller;

    public NodeAccess(
            String clusterId,
            KafkaConfig config,
            @Nullable Broker broker,
            OwnClients clients,
            Present present,
            ClusterSettings cluster,
            ControllerLink controller) {
        this.clusterId = clusterId;
        this.config = config;
        this.broker = broker;
        this.clients = clients;
        this.present = present;
        this.cluster = cluster;
        this.controller = controller;
    }

    @Override
    public String clusterId() {
        return clusterId;
    }

    @Override
    public <T> T connect(Function<Map<String, Object>, T> factory) throws IOException {
        if (broker == null && clients.areConfigured()) {
            Map<String, Object> settings = clients.configured();
            return clients.asNode(() -> factory.apply(settings));
        }
        if (broker == null) {
            String brokers = brokersLikeController();
            return clients.asNode(() -> factory.apply(OwnClients.asController(config, brokers)));
        }
        ListenerName listener = config.interBrokerListenerName();
        Node self = broker.on(listener)
                .orElseThrow(() -> new IOException("this node's broker is not part of the cluster at present"));
        return clients.asNode(() -> factory.apply(OwnClients.interBroker(
                config,
                config.valuesWithPrefixOverride(listener.configPrefix()),
                Utils.formatAddress(self.host(), self.port()))));
    }

    /**
     * The brokers' listeners on which a controller's own credentials should serve: those between brokers, if they may.
     */
    private String brokersLikeController() throws IOException {
        SecurityProtocol protocol = OwnClients.controllerProtocol(config);
        String usual = config.interBrokerListenerName().value();
        String addresses = cluster.feed().image().cluster().brokers().values().stream()
                .filter(each -> !each.fenced())
                .flatMap(each -> each.listeners().values().stream()
                        .filter(listener -> listener.securityProtocol() == protocol)
                        .max(comparing(listener -> Release.name(listener).equals(usual)))
                        .stream())
                .map(listener -> Utils.formatAddress(listener.host(), listener.port()))
                .collect(joining(","));
        if (addresses.isEmpty()) {
            throw new IOException("this node has no broker, and no live one has a listener for " + protocol
                    + ", which it uses. Start one, or set corvid.client.bootstrap.servers and any other "
                    + "client setting under that prefix");
        }
        return addresses;
    }

    @Override
    public void ensureTopic(String name, Map<String, String> settings) throws IOException {
        if (!new AdoptedTopics(cluster.feed()).isReserved(name)) {
            throw new IllegalArgumentException(name + " is not adopted, and does not start with " + INTERNAL_TOPICS);
        }
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
        if (present.partitions(name) == null) {
            CreatableTopic topic = new CreatableTopic()
                    .setName(name)
                    .setNumPartitions(1)
                    .setReplicationFactor(config.getShort("offsets.topic.replication.factor"));
            settings.forEach((key, value) ->
                    topic.configs().add(new CreatableTopicConfig().setName(key).setValue(value)));
            controller.createTopic(topic);
        } else if (!present.settings(resource).entrySet().containsAll(settings.entrySet())) {
            controller.configure(resource, new HashMap<>(settings));
        }
    }

    @Override
    public void adoptTopic(String name) throws IOException {
        AdoptedTopics.adopt(name, cluster);
    }
}
