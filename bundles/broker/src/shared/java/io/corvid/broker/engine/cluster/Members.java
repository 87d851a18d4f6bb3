package io.corvid.broker.engine.cluster;

import io.corvid.api.cluster.Membership;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import kafka.server.KafkaConfig;

/** Reads the cluster's nodes from the metadata and from the quorum. */
public record Members(KafkaConfig config, Supplier<Set<Integer>> voters, MetadataFeed feed, Set<String> principals)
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

    @Override
    public Set<Integer> nodes() {
        Set<Integer> nodes = new TreeSet<>(feed.image().cluster().brokers().keySet());
        nodes.add(self());
        nodes.addAll(voters.get());
        return nodes;
    }

    /** The nodes whose core is Corvid's, and enforces no record policies. */
    public Set<Integer> unscreened() {
        return Signatures.unscreened(feed.image(), nodes());
    }
}
