package io.corvid.cluster.state;

/**
 * A broker that the cluster knows.
 *
 * @param rack empty if it has none, or is down in a cluster that then forgets it
 */
public record Broker(int id, String rack, boolean live) {}
