package io.corvid.broker.engine;

import static java.util.Objects.requireNonNullElse;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.raft.QuorumConfig;
import org.apache.kafka.server.ProcessRole;

/** What a node's configuration says about the controllers. */
final class Quorum {
    private Quorum() {}

    static boolean isController(KafkaConfig config) {
        return config.processRoles().contains(ProcessRole.ControllerRole);
    }

    static boolean isBroker(KafkaConfig config) {
        return config.processRoles().contains(ProcessRole.BrokerRole);
    }

    static boolean isStatic(KafkaConfig config) {
        return !config.quorumConfig().voters().isEmpty();
    }

    /** Where other nodes reach this controller, as {@code host:port}. */
    static String ownAddress(KafkaConfig config) {
        Endpoint listener = config.effectiveAdvertisedControllerListeners().head();
        return Utils.formatAddress(requireNonNullElse(listener.host(), "localhost"), listener.port());
    }

    /** The controllers that the configuration names, this node aside. */
    static List<InetSocketAddress> peers(KafkaConfig config) {
        if (isStatic(config)) {
            Map<Integer, InetSocketAddress> voters = new TreeMap<>(
                    QuorumConfig.parseVoterConnections(config.quorumConfig().voters()));
            voters.remove(config.nodeId());
            return List.copyOf(voters.values());
        }
        return QuorumConfig.parseBootstrapServers(config.quorumConfig().bootstrapServers()).stream()
                .filter(server -> !isController(config) || !isOwn(config, server))
                .toList();
    }

    private static boolean isOwn(KafkaConfig config, InetSocketAddress server) {
        if (ownAddress(config).equalsIgnoreCase(Utils.formatAddress(server.getHostString(), server.getPort()))) {
            return true;
        }
        InetSocketAddress bound = bindAddress(config.controllerListeners().head());
        InetAddress named = new InetSocketAddress(server.getHostString(), server.getPort()).getAddress();
        if (named == null || bound.isUnresolved() || bound.getPort() != server.getPort()) {
            return false;
        }
        return named.equals(bound.getAddress())
                || (bound.getAddress().isAnyLocalAddress() && named.isLoopbackAddress());
    }

    static boolean listensOnLoopbackOnly(KafkaConfig config) {
        return asJava(config.listeners()).stream()
                .map(Quorum::bindAddress)
                .allMatch(address ->
                        !address.isUnresolved() && address.getAddress().isLoopbackAddress());
    }

    static InetSocketAddress bindAddress(Endpoint listener) {
        return Utils.isBlank(listener.host())
                ? new InetSocketAddress(listener.port())
                : new InetSocketAddress(listener.host(), listener.port());
    }
}
