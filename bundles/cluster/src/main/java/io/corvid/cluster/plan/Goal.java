package io.corvid.cluster.plan;

import java.util.Set;

/**
 * What a rebalance is for.
 *
 * @param draining the brokers to empty. If there are any, nothing else moves
 * @param drained the brokers that get nothing, since they were emptied on purpose
 */
public record Goal(Set<Integer> draining, Set<Integer> drained) {
    public boolean isDrain() {
        return !draining.isEmpty();
    }

    public boolean excludes(int broker) {
        return draining.contains(broker) || drained.contains(broker);
    }
}
