package io.corvid.console.api;

import static java.util.stream.Collectors.joining;

import io.corvid.console.cluster.Census;
import io.corvid.credentials.Sizes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that needs attention.
 *
 * @param page the address, within the console, that tells more
 */
record Concern(Severity severity, String text, @Nullable String page) {
    private static final double ALMOST_FULL = 0.1;
    private static final int MOST_NAMED = 3;

    /** The worst first. */
    enum Severity {
        CRITICAL,
        WARNING
    }

    /** The worst first. Only the given topics count. */
    static List<Concern> about(Census census, Collection<Census.Topic> topics, boolean withNodes) {
        List<Concern> all = new ArrayList<>();
        add(all, Severity.CRITICAL, topics, Census.Faults::offline, "no leader");
        add(all, Severity.CRITICAL, topics, Census.Faults::underMinIsr, "too few replicas in sync for writes");
        if (withNodes) {
            census.brokers().forEach(broker -> addBroker(all, broker));
            Stream.ofNullable(census.quorum())
                    .flatMap(quorum -> quorum.voters().stream())
                    .filter(voter -> !voter.inTouch())
                    .forEach(voter -> all.add(new Concern(
                            Severity.WARNING, "Controller " + voter.id() + " is out of touch with the quorum.", null)));
            census.gaps()
                    .forEach(gap -> all.add(
                            new Concern(census.quorum() == null ? Severity.CRITICAL : Severity.WARNING, gap, null)));
        }
        add(all, Severity.WARNING, topics, Census.Faults::underReplicated, "a replica out of sync");
        return all;
    }

    private static void add(
            List<Concern> all,
            Severity severity,
            Collection<Census.Topic> topics,
            ToIntFunction<Census.Faults> fault,
            String what) {
        List<Census.Topic> hit = topics.stream()
                .filter(topic -> fault.applyAsInt(topic.faults()) > 0)
                .toList();
        int count = hit.stream().map(Census.Topic::faults).mapToInt(fault).sum();
        if (count > 0) {

            all.add(new Concern(
                    severity,
                    count + (count == 1 ? " partition has " : " partitions have ") + what + ": "
                            + someOf(hit.stream().map(Census.Topic::name).toList()),
                    "topics?sort=-health&internal=true"));
        }
    }

    static List<Concern> aboutConnectors(List<String> failed) {
        String count = failed.size() + (failed.size() == 1 ? " connector has" : " connectors have");
        return failed.isEmpty()
                ? List.of()
                : List.of(new Concern(Severity.WARNING, count + " failed: " + someOf(failed), "connectors"));
    }

    private static String someOf(List<String> names) {
        return names.stream()
                .limit(MOST_NAMED)
                .collect(joining(", ", "", names.size() > MOST_NAMED ? " and more." : "."));
    }

    private static void addBroker(List<Concern> all, Census.Broker broker) {
        if (!broker.up()) {
            all.add(new Concern(Severity.CRITICAL, "Broker " + broker.id() + " is down.", null));
        }
        for (Census.Disk disk : broker.disks()) {
            String which = disk.path() + " of broker " + broker.id();
            if (!disk.online()) {
                all.add(new Concern(Severity.CRITICAL, which + " has failed.", null));
            } else if (disk.freeBytes() >= 0 && disk.freeBytes() < ALMOST_FULL * disk.totalBytes()) {
                all.add(new Concern(
                        Severity.WARNING,
                        which + " has only " + Sizes.of(disk.freeBytes()) + " free.",
                        "topics?sort=-bytes&internal=true"));
            }
        }
    }
}
