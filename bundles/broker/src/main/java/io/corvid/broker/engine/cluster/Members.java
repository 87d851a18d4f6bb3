package io.corvid.broker.engine.cluster;

import io.corvid.api.cluster.Membership;
import java.util.Set;
import java.util.TreeSet;
import kafka.server.KafkaConfig;
import kafka.server.SharedServer;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.raft.QuorumConfig;

/** Reads the cluster's nodes from the metadata and from the quorum. */
public record Members(KafkaConfig config, SharedServer server, MetadataFeed feed, Set<String> principals)
        implements Membership {
    @Override
    public int self() {
        return config.nodeId();
    }

    @Override
    public Set<Integer> stockNodes() {
        Set<Integer> others = nodes();
others.remove(self());
return Signatures.missing(feed.image(), others);
    }

    /** A controller stays registered for ever, also after it has been removed from the quorum. */
    @Override
    public Set<Integer> nodes() {
        ListenerName listener =
                ListenerName.normalised(config.controllerListenerNames().get(0));
        Set<Integer> nodes = new TreeSet<>(feed.image().cluster().brokers().keySet());
        nodes.add(self());
        nodes.addAll(QuorumConfig.parseVoterConnections(config.quorumConfig().voters())
                .keySet());
        feed.image().cluster().controllers().keySet().stream()
                .filter(id ->
                        server.raftManager().client().voterNode(id, listener).isPresent())
                .forEach(nodes::add);
        return nodes;
    }
}
