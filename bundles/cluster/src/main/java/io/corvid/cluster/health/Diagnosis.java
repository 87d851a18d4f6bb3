package io.corvid.cluster.health;

import io.corvid.cluster.state.Broker;
import io.corvid.cluster.state.Partition;
import io.corvid.cluster.state.Quorum;
import io.corvid.cluster.state.Snapshot;
import io.corvid.credentials.Nouns;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A cluster's health, as {@code corvid cluster health --json} prints it.
 *
 * @param problems a sentence for each thing that is wrong
 * @param controller the active one, or a negative number
 * @param belowMinimum those that have a leader, and refuse writes with {@code acks=all}
 */
public record Diagnosis(
        boolean healthy,
        List<String> problems,
        int controller,
        List<NodeState> nodes,
        int partitions,
        List<String> offline,
        List<String> belowMinimum,
        List<String> underReplicated,
        List<Integer> stockNodes,
        List<Makeup.Difference> differences) {
    static final String NO_CONTROLLER = "No controller is active. Start a majority of the controllers.";

    /** Its state is {@code up}, {@code lagging}, {@code starting} or {@code down}. */
    public record NodeState(int id, List<String> roles, String state, String rack, int replicas, int leaders) {}

    public static Diagnosis of(
            Snapshot cluster, Map<String, Integer> minimums, Set<Integer> stock, SortedMap<Integer, Makeup> makeups) {
        List<String> offline = named(cluster, Partition::isOffline);
        List<String> belowMinimum = named(
                cluster,
                partition -> !partition.isOffline()
                        && partition.inSync().size()
                                < Math.min(
                                        partition.established().size(),
                                        minimums.getOrDefault(partition.id().topic(), 1)));
        List<String> underReplicated =
                named(cluster, partition -> !partition.isOffline() && partition.isUnderReplicated());
        List<Makeup.Difference> differences =
                Makeup.differences(makeups, cluster.brokers().keySet());
        List<Integer> down = cluster.brokers().keySet().stream()
                .filter(id -> !cluster.isLive(id))
                .toList();
        List<String> problems = Stream.of(
                        Stream.of(NO_CONTROLLER)
                                .filter(unused -> cluster.quorum().isLost()),
                        cluster.quorum().voters().stream()
                                .filter(voter -> !voter.current())
                                .map(Diagnosis::lagOf),
                        sentence("Not serving: ", "broker", down),
                        sentence("Offline: ", "partition", offline),
                        sentence("Below min.insync.replicas: ", "partition", belowMinimum),
                        sentence("Under-replicated: ", "partition", underReplicated),
                        sentence(
                                "Stock Kafka, which enforces none of Corvid's plugins and policies, runs on ",
                                "node",
                                stock),
                        differences.stream().map(Object::toString))
                .flatMap(Function.identity())
                .toList();
        return new Diagnosis(
                problems.isEmpty(),
                problems,
                cluster.quorum().leader(),
                states(cluster),
                cluster.partitions().size(),
                offline,
                belowMinimum,
                underReplicated,
                List.copyOf(stock),
                differences);
    }

    static String lagOf(Quorum.Voter voter) {
        return "Controller " + voter.id() + " is down or lags, by " + Nouns.count(voter.lag(), "record")
                + " of metadata.";
    }

    private static List<String> named(Snapshot cluster, Predicate<Partition> condition) {
        return cluster.where(condition).stream().map(Object::toString).toList();
    }

    private static Stream<String> sentence(String beginning, String noun, Collection<?> things) {
        return things.isEmpty() ? Stream.empty() : Stream.of(beginning + Nouns.list(noun, things) + ".");
    }

    private static List<NodeState> states(Snapshot cluster) {
        Map<Integer, Integer> replicas = new HashMap<>();
        Map<Integer, Integer> leaders = new HashMap<>();
        for (Partition partition : cluster.partitions()) {
            partition.replicas().forEach(broker -> replicas.merge(broker, 1, Integer::sum));
            leaders.merge(partition.leader(), 1, Integer::sum);
        }
        return cluster.nodes().stream()
                .map(id -> {
                    Optional<Broker> broker =
                            Optional.ofNullable(cluster.brokers().get(id));
                    List<String> roles = Stream.concat(
                                    broker.map(known -> "broker").stream(),
                                    cluster.quorum().voter(id).map(known -> "controller").stream())
                            .toList();
                    return new NodeState(
                            id,
                            roles,
                            state(cluster, id),
                            broker.map(Broker::rack).orElse(""),
                            replicas.getOrDefault(id, 0),
                            leaders.getOrDefault(id, 0));
                })
                .toList();
    }

    private static String state(Snapshot cluster, int node) {
        if (cluster.isStarting(node)) {
            return "starting";
        } else if (!cluster.isLive(node) && !cluster.quorum().listening().contains(node)) {
            return "down";
        }
        return cluster.quorum().voter(node).filter(voter -> !voter.current()).isPresent() ? "lagging" : "up";
    }
}
