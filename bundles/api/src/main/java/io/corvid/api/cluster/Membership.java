package io.corvid.api.cluster;

import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/** The cluster's nodes, as this node knows them. It is thread-safe, and no method waits. */
@ProviderType
public interface Membership {
    /** This node's id. */
    int self();

    /** The ids of the registered brokers and of the quorum's voters, whether or not they run. */
    Set<Integer> nodes();

    /**
     * Those of {@link #nodes} that last ran something other than Corvid, and so enforce none of its policies. A node
     * that has just started may be among them for a moment.
     */
    Set<Integer> stockNodes();

    /** The principals that only nodes have: {@code corvid.node.principals}, or else {@code super.users}. */
    Set<String> principals();
}
