package io.corvid.cluster;

import static java.util.stream.Collectors.joining;

import io.corvid.api.cluster.Membership;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.cluster.health.Diagnosis;
import io.corvid.cluster.health.Makeup;
import io.corvid.cluster.health.Restarts;
import io.corvid.cluster.state.Snapshot;
import io.corvid.credentials.Nouns;
import io.corvid.credentials.Options;
import io.corvid.credentials.Tables;
import io.corvid.credentials.health.HealthAnswer;
import io.corvid.credentials.node.EngineHealth;
import io.corvid.credentials.node.StockNodes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code corvid cluster health}, with its questions about restarts. */
record HealthCommand(Supplier<Optional<ClusterComponent>> cluster, Supplier<String> engineState, Invocation user) {
    void run() throws CommandException {
        HealthAnswer.give(user, this::look);
    }

    private HealthAnswer look() throws CommandException {
        ClusterComponent serving = cluster.get().orElse(null);
        if (serving == null) {
            String state = engineState.get();
            return state.equals(EngineHealth.RECOVERING)
                    ? refusal(true, "This node recovers its logs. Leave it alone.")
                    : refusal(false, ClusterCommand.notServing(state));
        }
        try {
            Snapshot snapshot = serving.surveyor().snapshot();
            Map<String, Integer> minimums = serving.surveyor().minimums(snapshot.topics());
            boolean asks =
                    Stream.of("may-stop", "may-roll", "returned").anyMatch(question -> Options.isOn(user, question));
            return asks
                    ? answer(
                            new Restarts(snapshot, minimums, Options.isOn(user, "accept-downtime")),
                            serving.surveyor().members())
                    : diagnose(snapshot, minimums, serving);
        } catch (IOException e) {
            return refusal(true, "The cluster's health is unknown: " + e.getMessage() + ".");
        }
    }

    private static HealthAnswer refusal(boolean judged, String why) {
        return HealthAnswer.of(judged, List.of(why), List.of(), "");
    }

    private HealthAnswer answer(Restarts restarts, Membership members) throws CommandException {
        int node = (int) Options.number(user, "node").orElse(members.self());
        List<String> obstacles;
        String yes;
        if (Options.isOn(user, "may-roll")) {
            obstacles = restarts.toRolling();
            yes = "The nodes may restart in this order: "
                    + restarts.order().stream().map(String::valueOf).collect(joining(", ")) + ".";
        } else if (isUnseenController(node, restarts.cluster(), members)) {
            throw new CommandException("No broker in ZooKeeper mode can tell of controller " + node
                    + ". Ask bin/kafka-metadata-quorum.sh --bootstrap-controller, or finish the migration first.");
        } else if (Options.isOn(user, "returned")) {
            obstacles = restarts.toCountingOn(node);
            yes = "Node " + node + " serves, and has caught up.";
        } else if (restarts.cluster().nodes().contains(node) || members.nodes().contains(node)) {
            obstacles = restarts.toStopping(node);
            yes = "Node " + node + " may stop.";
        } else {
            throw new CommandException("There is no node " + node + ". The cluster has "
                    + Nouns.list("node", restarts.cluster().nodes()) + ".");
        }
        return HealthAnswer.of(true, obstacles, restarts.order(), yes);
    }

    private static boolean isUnseenController(int node, Snapshot cluster, Membership members) {
        return !cluster.quorum().isLost()
                && cluster.quorum().voters().isEmpty()
                && !cluster.nodes().contains(node)
                && members.nodes().contains(node);
    }

    private static HealthAnswer diagnose(Snapshot snapshot, Map<String, Integer> minimums, ClusterComponent serving)
            throws IOException {
        Set<Integer> stock = StockNodes.of(serving.surveyor().members());
        SortedMap<Integer, Makeup> makeups = new TreeMap<>();
        for (int node : snapshot.nodes()) {
            OwnMakeup.of(node, serving.documents())
                    .read()
                    .filter(unused -> !stock.contains(node))
                    .ifPresent(makeup -> makeups.put(node, makeup));
        }
        Diagnosis diagnosis = Diagnosis.of(snapshot, minimums, stock, makeups);
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("NODE", "ROLES", "STATE", "RUNS", "RACK", "REPLICAS", "LEADERS")));
        diagnosis
                .nodes()
                .forEach(node -> rows.add(List.of(
                        Integer.toString(node.id()),
                        String.join(",", node.roles()) + (node.id() == diagnosis.controller() ? " (active)" : ""),
                        node.state(),
                        stock.contains(node.id()) ? "stock Kafka" : "Corvid",
                        node.rack(),
                        Integer.toString(node.replicas()),
                        Integer.toString(node.leaders()))));
        List<String> lines = new ArrayList<>(Tables.lines(rows));
        lines.add("");
        lines.add(Nouns.count(diagnosis.partitions(), "partition") + ": "
                + diagnosis.offline().size() + " offline, "
                + diagnosis.underReplicated().size() + " under-replicated.");
        diagnosis.problems().forEach(problem -> lines.add(Tables.plain(problem)));
        lines.addAll(diagnosis.healthy() ? List.of("The cluster is healthy.") : List.of());
        return new HealthAnswer(diagnosis, lines, diagnosis.problems());
    }
}
