package io.corvid.cluster.health;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.corvid.credentials.Nouns;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a node runs and how it decides, as far as a cluster's nodes should agree. Each fact has a name and a value.
 *
 * @param ofAll what every node should agree on: a controller decides on what brokers forward
 * @param ofRole what brokers should agree on with brokers, and controllers with controllers
 */
public record Makeup(SortedMap<String, String> ofAll, SortedMap<String, String> ofRole) {
    /** A fact on which nodes disagree, and the nodes for each of its values. */
    public record Difference(String fact, SortedMap<String, List<Integer>> nodes) {
        @Override
        public String toString() {
            return "Nodes differ in " + fact + ": "
                    + nodes.entrySet().stream()
                            .map(each -> each.getKey() + " on " + Nouns.list("node", each.getValue()))
                            .collect(joining("; "))
                    + ".";
        }
    }

    public static List<Difference> differences(SortedMap<Integer, Makeup> nodes, Set<Integer> brokers) {
        return Stream.of(
                        differences(nodes, node -> true, Makeup::ofAll),
                        differences(nodes, brokers::contains, Makeup::ofRole),
                        differences(nodes, node -> !brokers.contains(node), Makeup::ofRole))
                .flatMap(Function.identity())
                .toList();
    }

    private static Stream<Difference> differences(
            SortedMap<Integer, Makeup> all, Predicate<Integer> among, Function<Makeup, Map<String, String>> facts) {
        List<Map.Entry<Integer, Makeup>> nodes = all.entrySet().stream()
                .filter(node -> among.test(node.getKey()))
                .toList();
        return nodes.stream()
                .flatMap(node -> facts.apply(node.getValue()).keySet().stream())
                .distinct()
                .sorted()
                .map(fact -> new Difference(
                        fact,
                        nodes.stream()
                                .collect(groupingBy(
                                        node -> facts.apply(node.getValue()).getOrDefault(fact, "none"),
                                        TreeMap::new,
                                        mapping(Map.Entry::getKey, toList())))))
                .filter(difference -> difference.nodes().size() > 1);
    }
}
