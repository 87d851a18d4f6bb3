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

    /** The principals that only nodes have: {@code corvid.node.principals}, or else {@code super.users}. */
    Set<String> principals();
}
