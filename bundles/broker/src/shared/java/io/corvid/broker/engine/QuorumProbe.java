package io.corvid.broker.engine;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientRequest;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.MetadataRecoveryStrategy;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.NetworkClientUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.message.FetchSnapshotRequestData;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.ChannelBuilder;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.network.Selectable;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FetchSnapshotRequest;
import org.apache.kafka.common.requests.FetchSnapshotResponse;
import org.apache.kafka.common.utils.LogContext;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the other controllers whether they are of our cluster. Without this, a node on the wrong storage would open it
 * and then be turned away for a minute. Controllers that are down, as in a cold start, say nothing.
 */
final class QuorumProbe {
    private static final Logger LOG = LoggerFactory.getLogger(QuorumProbe.class);
    private static final int LIMIT_MILLIS = 2000;
    private static final String NAME = "corvid-quorum-probe";

    /** A request that names no partition at all makes a controller of Kafka 3 halt. */
    private static final FetchSnapshotRequestData.TopicSnapshot NO_SUCH_LOG =
            new FetchSnapshotRequestData.TopicSnapshot()
                    .setName(NAME)
                    .setPartitions(List.of(new FetchSnapshotRequestData.PartitionSnapshot()));

    private QuorumProbe() {}

    static void refuseForeignCluster(KafkaConfig config, String clusterId) throws StartRefused {
        List<InetSocketAddress> peers = Quorum.peers(config);
        if (peers.isEmpty()) {
            return;
        }
        Node foreign = null;
        try (Metrics metrics = new Metrics();
                NetworkClient client = client(config, metrics)) {
            for (int i = 0; i < peers.size(); i++) {
                Node peer =
                        new Node(i, peers.get(i).getHostString(), peers.get(i).getPort());
                Optional<Errors> answer = ask(client, peer, clusterId);
                if (answer.equals(Optional.of(Errors.INCONSISTENT_CLUSTER_ID))) {
                    foreign = peer;
                } else if (answer.isPresent()) {
                    return;
                }
            }
        }
        if (foreign != null) {
            throw new StartRefused("This node belongs to cluster " + clusterId + ", but the controller at "
                    + Utils.formatAddress(foreign.host(), foreign.port())
                    + " is of another cluster. Correct log.dirs, corvid.cluster.id or the controller.quorum settings.");
        }
    }

    /** A request for no snapshot changes nothing, and needs no right beyond those of any node. */
    private static Optional<Errors> ask(NetworkClient client, Node peer, String clusterId) {
        try {
            if (!NetworkClientUtils.awaitReady(client, peer, Time.SYSTEM, LIMIT_MILLIS)) {
                return Optional.empty();
            }
            ClientRequest request = client.newClientRequest(
                    peer.idString(),
                    new FetchSnapshotRequest.Builder(new FetchSnapshotRequestData()
                            .setClusterId(clusterId)
                            .setTopics(List.of(NO_SUCH_LOG))),
                    Time.SYSTEM.milliseconds(),
                    true);
            FetchSnapshotResponse response =
                    (FetchSnapshotResponse) NetworkClientUtils.sendAndReceive(client, request, Time.SYSTEM)
                            .responseBody();
            return Optional.of(Errors.forCode(response.data().errorCode()));
        } catch (IOException | KafkaException e) {
            LOG.debug("{} did not say which cluster it is of: {}", peer, e.toString());
            return Optional.empty();
        }
    }

    private static NetworkClient client(KafkaConfig config, Metrics metrics) {
        ListenerName listener =
                new ListenerName(Release.controllerListenerNames(config).get(0));
        LogContext log = new LogContext("[" + NAME + "] ");
        ChannelBuilder channels = Release.clientChannels(config, listener, log);
        return new NetworkClient(
                new Selector(LIMIT_MILLIS * 10L, metrics, Time.SYSTEM, NAME, channels, log),
                new ManualMetadataUpdater(),
                NAME,
                1,
                LIMIT_MILLIS,
                LIMIT_MILLIS,
                Selectable.USE_DEFAULT_BUFFER_SIZE,
                Selectable.USE_DEFAULT_BUFFER_SIZE,
                LIMIT_MILLIS,
                LIMIT_MILLIS,
                LIMIT_MILLIS,
                Time.SYSTEM,
                true,
                new ApiVersions(),
                log,
                MetadataRecoveryStrategy.NONE);
    }
}
