package io.corvid.mirror.config;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.connect.mirror.StockFlow;

/**
 * Finds the keys of a file that do not do what they seem to, which MirrorMaker passes over in silence.
 *
 * @param general the keys that count with no prefix
 * @param sources of the enabled flows; likewise {@code targets}
 */
record Advice(Set<String> clusters, Set<String> sources, Set<String> targets, Set<String> general) {
    private static final List<String> PASSED_TO_WORKERS = List.of(
            "offset.storage",
            "config.storage",
            "status.storage",
            "key.converter",
            "value.converter",
            "header.converter",
            "task",
            "worker",
            "replication.policy",
            "config.providers",
            "plugin.");
    private static final List<String> FOR_WORKERS =
            List.of("exactly.once.source.support", "offset.flush.", "scheduled.rebalance.", "session.timeout.ms");

    List<String> on(Collection<String> keys) {
        return keys.stream()
                .sorted()
                .flatMap(key ->
                        remedy(key).map(remedy -> key + " has no effect on what is mirrored. " + remedy).stream())
                .toList();
    }

    private Optional<String> remedy(String key) {
        for (String source : clusters) {
            for (String target : clusters) {
                String flow = FlowSettings.name(source, target) + ".";
                if (key.startsWith(flow) && !source.equals(target)) {
                    return inFlow(key.substring(flow.length()), source, target);
                }
            }
        }
        if (key.contains("->")) {
            return Optional.of("A flow is SOURCE->TARGET, of two of the clusters " + listed(clusters) + ".");
        }
        return clusters.stream()
                .filter(cluster -> key.startsWith(cluster + "."))
                .findAny()
                .map(cluster -> onCluster(key.substring(cluster.length() + 1), cluster))
                .orElseGet(() -> withNoPrefix(key));
    }

    private Optional<String> inFlow(String key, String source, String target) {
        boolean works = Stream.of("producer.override.", "consumer.", "source.consumer.", "admin.")
                        .anyMatch(key::startsWith)
                && !key.startsWith("consumer.override.");
        return works ? Optional.empty() : forClient(key, source, target).or(() -> forWorker(key, target));
    }

    private Optional<String> onCluster(String key, String cluster) {
        boolean misplaced = key.startsWith("producer.override.")
                || (key.startsWith("producer.") && !targets.contains(cluster))
                || (key.startsWith("consumer.") && !sources.contains(cluster));
        return misplaced ? forClient(key, listed(sources), listed(targets)) : Optional.empty();
    }

    private Optional<String> withNoPrefix(String key) {
        if (general.contains(key) || PASSED_TO_WORKERS.stream().anyMatch(key::startsWith)) {
            return Optional.empty();
        }
        return forClient(key, listed(sources), listed(targets))
                .or(() -> forWorker(key, listed(targets)))
                .or(() -> Optional.of("Check its spelling, or begin it with one of the clusters " + listed(clusters)
                        + ", or with a flow."));
    }

    /** How to connect matters to the other clients of a flow too, wherever it stands. */
    private static Optional<String> forClient(String key, String source, String target) {
        String plain = key.replaceFirst("^(source\\.|target\\.)?(cluster\\.)?", "");
        String setting = plain.replaceFirst("^(producer|consumer)\\.(override\\.)?", "");
        if (setting.equals(plain) || StockFlow.connectionKeys().contains(setting)) {
            return Optional.empty();
        }
        return Optional.of(
                plain.startsWith("producer.")
                        ? "Write " + target + ".producer." + setting + "."
                        : "Write " + source + ".consumer." + setting + ".");
    }

    private static Optional<String> forWorker(String key, String target) {
        return Optional.of("Write " + target + "." + key + ".")
                .filter(remedy -> FOR_WORKERS.stream().anyMatch(key::startsWith));
    }

    private static String listed(Set<String> aliases) {
        return aliases.size() == 1
                ? aliases.iterator().next()
                : "{" + String.join(",", aliases.stream().sorted().toList()) + "}";
    }
}
