package io.corvid.broker.engine;

import io.corvid.api.node.Node.FirstStart;

/**
 * What the operator has said about the cluster that this node belongs to.
 *
 * @param clusterId empty if not given
 * @param initialControllers as {@code corvid cluster init} prints them; empty if not given
 */
public record ClusterIdentity(FirstStart firstStart, String clusterId, String initialControllers) {}
