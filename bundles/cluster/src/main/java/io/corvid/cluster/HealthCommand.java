package io.corvid.cluster;

import java.util.ArrayList;
import io.corvid.api.command.CommandException;
import io.corvid.cluster.health.Diagnosis;
import java.time.Duration;
import io.corvid.credentials.node.EngineHealth;
import java.io.IOException;
import java.time.Instant;
import io.corvid.api.command.Invocation;
import java.util.List;
import io.corvid.cluster.health.Makeup;
import java.util.Map;
import io.corvid.api.cluster.Membership;
import io.corvid.credentials.Nouns;
import java.util.Optional;
import io.corvid.credentials.Options;
import io.corvid.cluster.health.Restarts;
import java.util.Set;
import io.corvid.cluster.state.Snapshot;
import java.util.SortedMap;
import io.corvid.credentials.node.StockNodes;
import java.util.stream.Stream;
import java.util.function.Supplier;
import io.corvid.credentials.Tables;
import java.util.TreeMap;
import static java.util.stream.Collectors.joining;

/** {@code corvid cluster health}, with its questions about restarts. */
record HealthCommand(Supplier<Optional<ClusterComponent>> cluster, Supplier<String> engineState, Invocation user) {
    private static final Duration POLL = Duration.ofMillis(500);

    /**
     * The answer to a question.
     *
     * @param judged false if this node cannot tell, so that another must be asked
     * @param order in which to restart the nodes
     */
    record Verdict(boolean yes, boolean judged, List<String> obstacles, List<Integer> order) {}

    /** One look at the cluster: what to print as JSON, what to print for people, and what is amiss. */
    private record Finding(Object report, List<String> lines, List<String> amiss) {}

    void run() throws CommandException, InterruptedException {
        Instant deadline = Instant.now().plusSeconds(Options.number(user, "wait").orElse(0));
        Finding finding = look();
        for (List<String> told = List.of(); !finding.amiss().isEmpty() && Instant.now().isBefore(deadline) && mayChange(finding); finding = look()) {
            if (!told.equals(finding.amiss())) {
                told = finding.amiss();
                user.progress(String.join(" ", told) + " Waiting");
            }
            Thread.sleep(POLL.toMillis());
        }
        ClusterCommand.print(user, finding.report(), finding.lines());
        if (!finding.amiss().isEmpty()) {
            throw new CommandException(Tables.plain(String.join(" ", finding.amiss())));
        }
    }

    /** Whether this node may stop is asked so that it can be mended, which another node can then allow at once. */
    private boolean mayChange(Finding finding) {
        return !(finding.report() instanceof Verdict verdict && !verdict.judged() && Options.isOn(user, "may-stop"));
    }

    private Finding look() throws CommandException {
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
            boolean asks = Stream.of("may-stop", "may-roll", "returned").anyMatch(question -> Options.isOn(user, question));
            return asks
                    ? answer(new Restarts(snapshot, minimums, Options.isOn(user, "accept-downtime")), serving.surveyor().members())
                    : diagnose(snapshot, minimums, serving);
        } catch (IOException e) {
            return refusal(true, "The cluster's health is unknown: " + e.getMessage() + ".");
        }
    }

    private static Finding refusal(boolean judged, String why) {
        return new Finding(new Verdict(false, judged, List.of(why), List.of()), List.of(), List.of(why));
    }

    private Finding answer(Restarts restarts, Membership members) throws CommandException {
        int node = (int) Options.number(user, "node").orElse(members.self());
        List<String> obstacles;
        String yes;
        if (Options.isOn(user, "may-roll")) {
            obstacles = restarts.toRolling();
            yes = "The nodes may restart in this order: " + restarts.order().stream().map(String::valueOf).collect(joining(", ")) + ".";
        } else if (Options.isOn(user, "returned")) {
            obstacles = restarts.toCountingOn(node);
            yes = "Node " + node + " serves, and has caught up.";
        } else if (restarts.cluster().nodes().contains(node) || members.nodes().contains(node)) {
            obstacles = restarts.toStopping(node);
            yes = "Node " + node + " may stop.";
        } else {
            throw new CommandException("There is no node " + node + ". The cluster has " + Nouns.list("node", restarts.cluster().nodes()) + ".");
        }
        return new Finding(new Verdict(obstacles.isEmpty(), true, obstacles, restarts.order()), obstacles.isEmpty() ? List.of(yes) : List.of(), obstacles);
    }

    private static Finding diagnose(Snapshot snapshot, Map<String, Integer> minimums, ClusterComponent serving) throws IOException {
        Set<Integer> stock = StockNodes.of(serving.surveyor().members());
        SortedMap<Integer, Makeup> makeups = new TreeMap<>();
        for (int node : snapshot.nodes()) {
            OwnMakeup.of(node, serving.documents()).read().filter(unused -> !stock.contains(node)).ifPresent(makeup -> makeups.put(node, makeup));
        }
        Diagnosis diagnosis = Diagnosis.of(snapshot, minimums, stock, makeups);
        List<List<String>> rows = new ArrayList<>(List.of(List.of("NODE", "ROLES", "STATE", "RUNS", "RACK", "REPLICAS", "LEADERS")));
        diagnosis.nodes().forEach(node -> rows.add(List.of(
                Integer.toString(node.id()),
                String.join(",", node.roles()) + (node.id() == diagnosis.controller() ? " (active)" : ""),
                node.state(),
                stock.contains(node.id()) ? "stock Kafka" : "Corvid",
                node.rack(),
                Integer.toString(node.replicas()),
                Integer.toString(node.leaders()))));
        List<String> lines = new ArrayList<>(Tables.lines(rows));
        lines.add("");
        lines.add(Nouns.count(diagnosis.partitions(), "partition") + ": " + diagnosis.offline().size() + " offline, " + diagnosis.underReplicated().size() + " under-replicated.");
        diagnosis.problems().forEach(problem -> lines.add(Tables.plain(problem)));
        lines.addAll(diagnosis.healthy() ? List.of("The cluster is healthy.") : List.of());
        return new Finding(diagnosis, lines, diagnosis.problems());
    }
}
