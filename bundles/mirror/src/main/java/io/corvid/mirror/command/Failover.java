package io.corvid.mirror.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.flow.Faults;
import io.corvid.mirror.flow.Flow;
import io.corvid.mirror.guard.Guardian;
import io.corvid.mirror.position.Handover;
import io.corvid.mirror.position.Standing.Lag;
import io.corvid.mirror.position.Standing.Reader;
import io.corvid.mirror.position.Trail;
import io.corvid.transfer.cluster.Answer;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Groups;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Moves a flow's readers to its target. Each step can be repeated.
 *
 * @param only the groups to move, or none for all and for the writers too
 * @param force whether to go on though a source that answers is still in use, is ahead, or cannot be surveyed
 */
record Failover(
        Flow flow, Set<String> only, boolean dryRun, boolean force, Duration patience, Consumer<String> progress) {
    private static final Duration GLANCE = Duration.ofMillis(200);

    FailoverReport run() throws IOException {
        Route route = flow.route();
        progress.accept("Asking " + route.source().alias());
        Sighting sighting = Sighting.of(route);
        if (sighting.surveyedAt().isEmpty()) {
            throw new IOException(sighting.silence().orElse("") + " This flow has never surveyed it, so "
                    + route.target().alias() + " knows of no group there");
        }
        requireKnownGroups(sighting);
        if (sighting.silence().isEmpty() && !dryRun) {
            sighting = drained(sighting);
        }
        if (sighting.silence().isPresent() && !sighting.gone() && !dryRun && !force) {
            throw new IOException(
                    sighting.silence().get() + " " + route.source().alias() + " may still be in use. "
                            + "Mend that, or give --force to go by the survey of " + sighting.surveyedAt()
                            + ". Nothing was changed");
        }
        progress.accept("Setting the groups' offsets");
        List<Move> moves = move(sighting.readers());
        List<String> inForce = only.isEmpty() ? promote(sighting) : List.of();
        List<Lag> behind =
                sighting.lags().stream().filter(lag -> lag.records() > 0).toList();
        List<String> differences = sighting.differences().stream()
                .filter(line -> !only.isEmpty() || !Guardian.endsWithFailover(line))
                .toList();
        return new FailoverReport(
                flow.settings().name(),
                dryRun,
                new FailoverReport.Missing(
                        sighting.silence().orElse(null), sighting.surveyedAt(), sighting.lagRecords(), behind),
                moves,
                inForce,
                new FlowStatus.Findings(Faults.losses(sighting.entries()), differences));
    }

    private void requireKnownGroups(Sighting sighting) throws IOException {
        List<String> unknown = only.stream()
                .filter(group -> !sighting.survey().groups().containsKey(group))
                .sorted()
                .toList();
        if (!unknown.isEmpty()) {
            throw new IOException(
                    "the flow knows no group " + String.join(", ", unknown) + ". See 'corvid mirror status'");
        }
    }

    private boolean isChosen(String group) {
        return only.isEmpty() || only.contains(group);
    }

    /** A source that answers has all its records and guards brought across first. */
    private Sighting drained(Sighting first) throws IOException {
        String source = flow.settings().source();
        List<String> active = first.readers().stream()
                .filter(reader -> reader.reason() == null && isChosen(reader.group()))
                .map(Reader::group)
                .distinct()
                .filter(group ->
                        requireNonNull(first.survey().groups().get(group)).active())
                .toList();
        if (!active.isEmpty() && !force) {
            throw new IOException("These groups still have members on " + source + ": " + String.join(", ", active)
                    + ". Stop them, choose others with --group, or give --force. Nothing was changed");
        }
        boolean paused = first.entries().get(Shelves.PAUSED).isPresent();
        if (paused && !force) {
            throw new IOException(
                    "the flow is paused, and so cannot catch up. Run 'corvid mirror resume', or give --force. "
                            + "Nothing was changed");
        }
        long deadline = System.nanoTime() + patience.toNanos();
        Sighting sighting = first;
        while (!paused && sighting.lagRecords() > 0 && System.nanoTime() - deadline < 0) {
            progress.accept("Waiting for the last " + sighting.lagRecords() + " records of " + source);
            pause();
            sighting = sighting.later();
        }
        if (sighting.lagRecords() > 0 && !force) {
            throw new IOException("the mirror is still " + sighting.lagRecords() + " records behind " + source
                    + ". See 'corvid mirror status', wait longer with --timeout, or give --force. Nothing was changed");
        }
        progress.accept("Bringing the ACLs and policies across");
        flow.guardian().sync(sighting.survey());
        return Sighting.of(flow.route());
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(GLANCE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    private List<Move> move(List<Reader> readers) throws IOException {
        Map<String, List<Reader>> byGroup = readers.stream()
                .filter(reader -> isChosen(reader.group()))
                .collect(groupingBy(Reader::group, TreeMap::new, toList()));
        Groups target = new Groups(flow.route().target());
        Map<String, Boolean> activity = target.activity(byGroup::containsKey);
        Map<String, Answer<Map<TopicPartition, OffsetAndMetadata>>> present = target.offsets(byGroup.keySet());
        List<Move> moves = new ArrayList<>();
        for (Map.Entry<String, List<Reader>> group : byGroup.entrySet()) {
            Answer<Map<TopicPartition, OffsetAndMetadata>> answer =
                    present.getOrDefault(group.getKey(), new Answer<>(null, null));
            Map<TopicPartition, OffsetAndMetadata> offsets = answer.value().orElse(Map.of());
            Move move =
                    Move.of(group.getKey(), group.getValue(), offsets, activity.getOrDefault(group.getKey(), false));
            ClusterException failure = answer.failure();
            if (move.action() == Move.Action.SET && failure != null) {
                moves.add(move.failed(failure.getMessage()));
            } else {
                moves.add(move.action() == Move.Action.SET && !dryRun ? commit(move, offsets) : move);
            }
        }
        return moves;
    }

    private Move commit(Move move, Map<TopicPartition, OffsetAndMetadata> present) throws IOException {
        Map<TopicPartition, OffsetAndMetadata> offsets =
                move.changes(present).collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one));
        try {
            flow.route()
                    .target()
                    .ask(
                            "set the group's offsets",
                            admin -> admin.alterConsumerGroupOffsets(move.group(), offsets)
                                    .all());
            return move;
        } catch (ClusterException e) {
            return move.failed(e.getMessage());
        }
    }

    /** The way back is noted before any writer is let in. */
    private List<String> promote(Sighting sighting) throws IOException {
        if (!dryRun) {
            Changes changes = new Changes(sighting.entries());
            if (flow.settings().keepsNames()) {
                noteHandovers(sighting, changes);
            }
            flow.route().journal().write(changes.put(Shelves.FAILOVER, System.currentTimeMillis()));
        }
        return flow.guardian().promote(dryRun);
    }

    private void noteHandovers(Sighting sighting, Changes changes) throws IOException {
        Entries entries = sighting.entries();
        boolean repeated = sighting.hasFailedOver();
        Map<TopicPartition, Trail> trails = Shelves.trails(entries);
        Map<String, String> ids = new Topics(flow.route().target())
                .ids(trails.keySet().stream()
                        .map(TopicPartition::topic)
                        .filter(flow.settings()::holdsData)
                        .distinct()
                        .toList());
        trails.forEach((partition, trail) -> {
            String id = ids.get(partition.topic());
            boolean stands = entries.get(Shelves.HANDOVER, partition.toString())
                    .filter(earlier -> repeated && !earlier.isOvertakenBy(trail))
                    .isPresent();
            if (id != null && !stands) {
                changes.put(Shelves.HANDOVER, partition.toString(), new Handover(id, trail.targetEnd()));
            }
        });
    }
}
