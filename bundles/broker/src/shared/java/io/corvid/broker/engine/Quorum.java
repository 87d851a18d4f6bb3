package io.corvid.broker.engine;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.corvid.broker.engine.cluster.MetadataFeed;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.SharedServer;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.network.ListenerName;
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
        return usesZooKeeper(config) || config.processRoles().contains(ProcessRole.BrokerRole);
    }

    static boolean usesZooKeeper(KafkaConfig config) {
        return config.processRoles().isEmpty();
    }

    private static List<String> voters(KafkaConfig config) {
        return config.getList(QuorumConfig.QUORUM_VOTERS_CONFIG);
    }

    /**
     * The present voters' ids. A controller stays registered for ever, also after it has been removed from the quorum.
     * A node that has stopped knows only the static ones.
     */
    static Supplier<Set<Integer>> voters(KafkaConfig config, SharedServer server, MetadataFeed feed) {
        ListenerName listener =
                ListenerName.normalised(Release.controllerListenerNames(config).get(0));
        Set<Integer> configured =
                QuorumConfig.parseVoterConnections(voters(config)).keySet();
        return () -> Stream.concat(
                        configured.stream(),
                        feed.image().cluster().controllers().keySet().stream()
                                .filter(id -> Optional.ofNullable(server.raftManager())
                                        .flatMap(raft -> raft.client().voterNode(id, listener))
                                        .isPresent()))
                .collect(toSet());
    }

    static boolean isStatic(KafkaConfig config) {
        return !voters(config).isEmpty();
    }

    /** Where other nodes reach this controller, as {@code host:port}. */
    static String ownAddress(KafkaConfig config) {
        Endpoint listener = Release.advertisedControllerListener(config);
        return Utils.formatAddress(requireNonNullElse(listener.host(), "localhost"), listener.port());
    }

    /** The controllers that the configuration names, this node aside. */
    static List<InetSocketAddress> peers(KafkaConfig config) {
        if (isStatic(config)) {
            Map<Integer, InetSocketAddress> voters = new TreeMap<>(QuorumConfig.parseVoterConnections(voters(config)));
            voters.remove(config.nodeId());
            return List.copyOf(voters.values());
        }
        return QuorumConfig.parseBootstrapServers(config.getList(QuorumConfig.QUORUM_BOOTSTRAP_SERVERS_CONFIG)).stream()
                .filter(server -> !isController(config) || !isOwn(config, server))
                .toList();
    }

    private static boolean isOwn(KafkaConfig config, InetSocketAddress server) {
        if (ownAddress(config).equalsIgnoreCase(Utils.formatAddress(server.getHostString(), server.getPort()))) {
            return true;
        }
        InetSocketAddress bound = bindAddress(Release.controllerListener(config));
        InetAddress named = new InetSocketAddress(server.getHostString(), server.getPort()).getAddress();
        if (named == null || bound.isUnresolved() || bound.getPort() != server.getPort()) {
            return false;
        }
        return named.equals(bound.getAddress())
                || (bound.getAddress().isAnyLocalAddress() && named.isLoopbackAddress());
    }

    static boolean listensOnLoopbackOnly(KafkaConfig config) {
        return Release.listeners(config).stream()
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
