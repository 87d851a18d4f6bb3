package io.corvid.cluster.health;

import static java.util.Comparator.comparingInt;

import io.corvid.cluster.state.Partition;
import io.corvid.cluster.state.Quorum;
import io.corvid.cluster.state.Snapshot;
import io.corvid.credentials.Nouns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;

/**
 * Says what is in the way of restarting nodes with no downtime, as sentences.
 *
 * @param minimums each topic's {@code min.insync.replicas}
 * @param acceptsDowntime whether to overlook what can never survive a restart, however long one waits
 */
public record Restarts(Snapshot cluster, Map<String, Integer> minimums, boolean acceptsDowntime) {
    private static final String OPTION = " --accept-downtime goes on all the same.";

    /** Unready controllers, the other followers, the active controller, and then brokers, unready ones first. */
    public List<Integer> order() {
        return cluster.quorum().isLost()
                ? List.of()
                : cluster.nodes().stream().sorted(comparingInt(this::rank)).toList();
    }

    private int rank(int node) {
        boolean leads = node == cluster.quorum().leader();
        boolean serves = !cluster.brokers().containsKey(node) || cluster.isLive(node);
        Quorum.Voter voter = cluster.quorum().voter(node).orElse(null);
        if (voter != null) {
            return leads ? 2 : voter.current() && serves ? 1 : 0;
        }
        return leads ? 5 : serves ? 4 : 3;
    }

    /** What would suffer if each node restarted in its turn. */
    public List<String> toRolling() {
        return cluster.quorum().isLost() ? List.of(Diagnosis.NO_CONTROLLER) : lasting(partition -> true, true);
    }

    public List<String> toStopping(int node) {
        if (cluster.quorum().isLost()) {
            return List.of(Diagnosis.NO_CONTROLLER);
        }
        if (cluster.isStarting(node)) {
            return List.of(
                    "Node " + node + " runs and does not serve yet, as while it recovers its logs. Leave it alone.");
        }
        Predicate<Partition> leansOnIt =
                partition -> cluster.isLive(node) && partition.inSync().contains(node);
        boolean votes =
                cluster.quorum().voter(node).filter(Quorum.Voter::current).isPresent();
        List<String> obstacles = new ArrayList<>(lasting(leansOnIt, votes));
        List<Integer> behind = cluster.quorum().voters().stream()
                .filter(voter -> !voter.current())
                .map(Quorum.Voter::id)
                .toList();
        if (votes
                && !behind.isEmpty()
                && cluster.quorum().voters().size() - behind.size()
                        <= cluster.quorum().majority()) {
            obstacles.add("The quorum would lose its majority. It waits for " + Nouns.list("controller", behind)
                    + " to catch up.");
        }
        List<TopicPartition> endangered =
                cluster.where(leansOnIt.and(partition -> othersInSync(partition, node) < leastInSync(partition)));
        if (!endangered.isEmpty()) {
            obstacles.add(
                    "Fewer than min.insync.replicas would be in sync for " + Nouns.list("partition", endangered) + ".");
        }
        return obstacles;
    }

    /** What a node that has been restarted has yet to do before the next one's turn. */
    public List<String> toCountingOn(int node) {
        if (cluster.quorum().isLost()) {
            return List.of(Diagnosis.NO_CONTROLLER);
        }
        if (!cluster.nodes().contains(node) || (cluster.brokers().containsKey(node) && !cluster.isLive(node))) {
            return List.of("Node " + node + " does not serve.");
        }
        List<String> obstacles = new ArrayList<>();
        cluster.quorum()
                .voter(node)
                .filter(voter -> !voter.current())
                .map(Diagnosis::lagOf)
                .ifPresent(obstacles::add);
        List<TopicPartition> behind = cluster.where(partition -> !partition.isOffline()
                && partition.established().contains(node)
                && !partition.inSync().contains(node));
        if (!behind.isEmpty()) {
            obstacles.add("Node " + node + " is not in sync for " + Nouns.list("partition", behind) + ".");
        }
        return obstacles;
    }

    private List<String> lasting(Predicate<Partition> concerned, boolean ofQuorum) {
        if (acceptsDowntime) {
            return List.of();
        }
        List<String> obstacles = new ArrayList<>();
        int voters = cluster.quorum().voters().size();
        if (ofQuorum && voters == cluster.quorum().majority()) {
            obstacles.add(
                    "A quorum of " + Nouns.count(voters, "controller") + " has none to spare. Give it three;" + OPTION);
        }
        List<String> topics = cluster.where(concerned.and(this::hasNoneToSpare)).stream()
                .map(TopicPartition::topic)
                .distinct()
                .toList();
        if (!topics.isEmpty()) {
            obstacles.add("No restart can spare " + Nouns.list("topic", topics)
                    + ", with no more replicas than min.insync.replicas. Add a replica or lower that;" + OPTION);
        }
        return obstacles;
    }

    private boolean hasNoneToSpare(Partition partition) {
        return partition.established().size()
                <= minimums.getOrDefault(partition.id().topic(), 1);
    }

    /** One that has none to spare must still keep all its other replicas. */
    private int leastInSync(Partition partition) {
        return hasNoneToSpare(partition)
                ? partition.established().size() - 1
                : minimums.getOrDefault(partition.id().topic(), 1);
    }

    private long othersInSync(Partition partition, int node) {
        return partition.inSync().stream()
                .filter(broker -> broker != node && cluster.isDependable(broker))
                .count();
    }
}
