package io.corvid.cluster;

import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.cluster.state.Quorum;
import io.corvid.cluster.state.Snapshot;
import io.corvid.credentials.Nouns;
import io.corvid.credentials.Options;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** {@code corvid cluster remove ID}: makes the cluster forget a node that is empty and has stopped. */
record RemoveCommand(ClusterComponent cluster, Invocation user) {
    /** For this long after a node has stopped, it may still look as if it ran. */
    private static final Duration AFTERGLOW = Duration.ofSeconds(12);

    void run() throws CommandException, IOException, InterruptedException {
        int node = (int) Options.number(user, "node")
                .orElseThrow(() -> new CommandException("See 'corvid cluster remove --help'."));
        Snapshot snapshot = stopped(node);
        Quorum.Voter voter = snapshot.quorum().voter(node).orElse(null);
        boolean registered = snapshot.brokers().containsKey(node)
                && !snapshot.quorum().voters().isEmpty();
        if (voter != null && voter.directory().equals(Uuid.ZERO_UUID.toString())) {
            throw new CommandException("The quorum is static, so its voters cannot change. Make it dynamic first, with "
                    + "bin/kafka-features.sh.");
        }
        boolean removed = voter != null || registered;
        if (removed) {
            Cluster admin = cluster.surveyor().cluster();
            ClusterCommand.audited(user, EventType.CLUSTER_NODE_REMOVE.on(Integer.toString(node)), () -> {
                if (voter != null) {
                    admin.ask(
                            "remove a controller",
                            client -> client.removeRaftVoter(node, Uuid.fromString(voter.directory()))
                                    .all());
                }
                if (registered) {
                    admin.ask(
                            "unregister a broker",
                            client -> client.unregisterBroker(node).all());
                }
            });
        }
        ClusterCommand.print(
                user,
                Map.of("removed", removed),
                List.of(removed ? "Removed node " + node + "." : "The cluster has no node " + node + "."));
    }

    private Snapshot stopped(int node) throws CommandException, IOException, InterruptedException {
        Instant deadline = Instant.now().plus(AFTERGLOW);
        while (true) {
            Snapshot snapshot = cluster.surveyor().snapshot();
            List<TopicPartition> held =
                    snapshot.where(partition -> partition.replicas().contains(node));
            ClusterCommand.requireController(snapshot);
            if (!held.isEmpty()) {
                throw new CommandException("Node " + node + " has replicas of " + Nouns.list("partition", held)
                        + ". Run 'corvid cluster rebalance --drain " + node + "' first.");
            } else if (!snapshot.isLive(node) && !snapshot.quorum().listening().contains(node)) {
                return snapshot;
            } else if (Instant.now().isAfter(deadline)) {
                throw new CommandException("Node " + node + " runs. Stop it first, and ask another node.");
            }
            user.progress("Waiting for node " + node + " to be gone");
            Thread.sleep(1000);
        }
    }
}
