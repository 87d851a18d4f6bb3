package io.corvid.s3.archive.restore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.s3.BucketException;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.restore.Claim.Mark;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One run of a restore: {@link #prepare}, write what {@link #next} gives until it gives nothing, and {@link #complete}.
 * A run may end anywhere, and the next goes on from there. Nobody else may write to its topics. It is for one thread.
 */
public final class Restoration implements AutoCloseable {
    /** Records for one partition, in their order. */
    public record Batch(TopicPartition partition, List<Item> items) {}

    private final Archive archive;
    private final Request request;
    private final Target target;
    private final TargetTopics topics;
    private final Plan plan;
    private final Map<String, Claim.Present> present;
    private final Map<String, Claim> claims = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<TopicPartition, Long> ends = new HashMap<>();
    private final int brokers;
    private final Ledger ledger;
    private final Guarding guarding;
    private @Nullable Schemas schemas;
    private @Nullable Feed feed;
    private long handedOut;

    /** It changes nothing yet, and fails if the restore cannot be done. */
    public Restoration(Archive archive, Request request, Target target) throws IOException {
        this.archive = archive;
        this.request = request;
        this.target = target;
        topics = new TargetTopics(target.cluster());
        brokers = topics.brokers();
        plan = Plan.of(archive, request);
        warnings.addAll(plan.warnings());
        present = topics.look(names());
        Entries entries = target.journal().read();
        Map<String, String> defaults = topics.retentionDefaults();
        for (Plan.Topic topic : plan.topics()) {
            Claim claim = Claim.of(
                    plan.survey().id(),
                    topic,
                    present.get(topic.name()),
                    entries.get(Claim.SHELF, topic.name()).orElse(null),
                    request);
            refuseIfShifted(topic, claim);
            claims.put(topic.name(), claim);
            Map<String, String> effective = new HashMap<>(defaults);
            effective.putAll(claim.settings());
            TopicSettings.retentionWarning(topic, effective, System.currentTimeMillis())
                    .ifPresent(warnings::add);
            shapeWarning(topic).ifPresent(warnings::add);
        }
        ledger = new Ledger(archive, target.cluster());
        guarding = new Guarding(target, plan, request, warnings);
    }

    private void refuseIfShifted(Plan.Topic topic, Claim claim) throws IOException {
        for (Stretch stretch : topic.partitions()) {
            if (!stretch.continues(archive, claim.mark(stretch.log().partition()))) {
                throw new IOException(topic.name() + " holds other records than this restore would have written, since "
                        + "the options or the archive's objects have changed. Delete the topic, or restore under "
                        + "another name");
            }
        }
    }

    /** Whether another run may well succeed with nothing mended. */
    public static boolean mayPass(IOException failure) {
        return (failure instanceof BucketException bucket && bucket.is(BucketException.Kind.UNAVAILABLE))
                || (failure instanceof ClusterException cluster && cluster.isUnanswered());
    }

    private List<String> names() {
        return plan.topics().stream().map(Plan.Topic::name).toList();
    }

    private Claim claim(Plan.Topic topic) {
        return requireNonNull(claims.get(topic.name()));
    }

    private int replicas(Plan.Topic topic) {
        Claim.Present there = present.get(topic.name());
        return there == null ? Math.min(brokers, topic.source().replicas()) : there.replicas();
    }

    private Optional<String> shapeWarning(Plan.Topic topic) {
        Claim.Present there = present.get(topic.name());
        if (there != null && there.partitions().size() > topic.partitions().size()) {
            return Optional.of(topic.name() + " has " + there.partitions().size() + " partitions, and had "
                    + topic.partitions().size() + ". A key's new records may go to another than its old ones.");
        }
        return Optional.of(topic.name() + " has a replication factor of " + replicas(topic) + ", and had "
                        + topic.source().replicas() + ".")
                .filter(any -> replicas(topic) < topic.source().replicas());
    }

    public Preview preview() {
        return new Preview(
                plan.topics().stream()
                        .map(topic -> new Preview.Topic(
                                topic.source().name(),
                                topic.name(),
                                topic.partitions().size(),
                                topic.total(),
                                request.has(Request.Flag.NO_GROUPS)
                                        ? 0
                                        : topic.source().groups().size()))
                        .toList(),
                List.copyOf(warnings));
    }

    /** Makes the topics ready for their records. Returns the offset at which each partition that gets any goes on. */
    public Map<TopicPartition, Long> prepare() throws IOException {
        List<Feed.Rest> rests = findRests();
        Set<String> busy = rests.stream().map(rest -> rest.topic().name()).collect(toSet());
        List<Plan.Topic> open = plan.topics().stream()
                .filter(topic -> busy.contains(topic.name())
                        || !claim(topic).finished()
                        || !request.settings().isEmpty()
                        || requireNonNull(present.get(topic.name()))
                                        .partitions()
                                        .size()
                                < topic.partitions().size())
                .toList();
        open.forEach(topic -> claims.put(topic.name(), claim(topic).asFinished(false)));
        noteClaims();
        List<Plan.Topic> unguarded = plan.topics().stream()
                .filter(topic -> claim(topic).guarded() == Claim.Guarded.PENDING)
                .toList();
        if (guarding.restoreAcls(unguarded)) {
            unguarded.forEach(topic -> claims.put(topic.name(), claim(topic).withAcls()));
        }
        for (Plan.Topic topic : open) {
            make(topic);
        }
        noteClaims();
        topics.awaitServed(open.stream()
                .collect(toMap(Plan.Topic::name, topic -> topic.partitions().size())));
        guarding.liftPolicies(open.stream()
                .filter(topic -> busy.contains(topic.name()) && claim(topic).bringsGuards())
                .toList());
        schemas = Schemas.of(archive, plan.survey(), request, target, warnings);
        for (Plan.Topic topic : plan.topics()) {
            warnings.addAll(schemas.bring(topic));
        }
        if (busy.stream().anyMatch(present::containsKey)) {
            // The brokers learn of a changed setting a moment after the controller has confirmed it.
            TargetTopics.pause(Duration.ofSeconds(1));
        }
        feed = new Feed(archive, rests);
        return Map.copyOf(ends);
    }

    private List<Feed.Rest> findRests() throws IOException {
        List<TopicPartition> begun = new ArrayList<>();
        for (Plan.Topic topic : plan.topics()) {
            int count = Optional.ofNullable(present.get(topic.name()))
                    .map(there -> there.partitions().size())
                    .orElse(0);
            IntStream.range(0, Math.min(count, topic.partitions().size()))
                    .filter(number -> topic.partitions().get(number).total()
                            > claim(topic).mark(number).count())
                    .forEach(number -> begun.add(topic.target(number)));
        }
        Map<String, Claim.Present> now = Map.of();
        if (!begun.isEmpty()) {
            ledger.awaitQuiet(begun);
            now = topics.look(begun.stream().map(TopicPartition::topic).collect(toSet()));
        }
        List<Feed.Rest> rests = new ArrayList<>();
        for (Plan.Topic topic : plan.topics()) {
            List<Range> held = Optional.ofNullable(now.get(topic.name()))
                    .map(Claim.Present::partitions)
                    .orElse(List.of());
            for (Stretch stretch : topic.partitions()) {
                int number = stretch.log().partition();
                Mark mark = claim(topic).mark(number);
                long written = stretch.total();
                if (written > mark.count()) {
                    long end = number < held.size() ? held.get(number).end() : 0;
                    written = ledger.written(stretch, topic.target(number), mark, end);
                    ends.put(topic.target(number), end);
                    rests.add(new Feed.Rest(topic, stretch, written));
                }
                handedOut += written;
            }
        }
        return rests;
    }

    private void make(Plan.Topic topic) throws IOException {
        Claim.Present there = present.get(topic.name());
        int partitions = topic.partitions().size();
        if (there == null) {
            claims.put(topic.name(), claim(topic).on(topics.create(topic.name(), partitions, replicas(topic))));
        } else {
            topics.configure(topic.name(), TopicSettings.WORKING);
            if (there.partitions().size() < partitions) {
                topics.grow(topic.name(), partitions);
            }
        }
        warnings.addAll(topics.configureAsFarAsPossible(
                topic.name(), TopicSettings.early(claim(topic).settings(), replicas(topic))));
    }

    private void noteClaims() throws IOException {
        Changes changes = new Changes(target.journal().read());
        claims.forEach((name, claim) -> changes.put(Claim.SHELF, name, claim));
        target.journal().write(changes);
    }

    public Optional<Batch> next() throws IOException {
        Optional<Feed.Portion> portion = requireNonNull(feed).next();
        if (portion.isPresent()) {
            requireNonNull(schemas).admit(portion.get().topic(), portion.get().items());
            handedOut += portion.get().items().size();
        }
        return portion.map(some -> new Batch(some.topic().target(some.partition()), some.items()));
    }

    /** With those of earlier runs. */
    public long handedOut() {
        return handedOut;
    }

    /**
     * Call it when every record has been stored. It fails last if a group's offsets could not be set.
     *
     * @param reached the offset after each partition's last record, as far as the writer has checked that
     */
    public void complete(Map<TopicPartition, Long> reached) throws IOException {
        Map<String, Claim> earlier = Map.copyOf(claims);
        Map<String, Claim.Present> now = topics.look(names());
        for (Plan.Topic topic : plan.topics()) {
            claims.put(topic.name(), claim(topic).withMarks(marks(topic, now.get(topic.name()), reached)));
        }
        Positions.Outcome groups = request.has(Request.Flag.NO_GROUPS)
                ? new Positions.Outcome(Set.of(), List.of())
                : new Positions(archive, target.cluster(), ledger, warnings).restore(plan.topics(), earlier, claims);
        plan.topics()
                .forEach(topic -> claims.put(
                        topic.name(),
                        claim(topic)
                                .withGroups(topic.source().groups().keySet().stream()
                                        .filter(groups.placed()::contains)
                                        .toList())));
        // Before retention and compaction can take away what the marks are read from.
        noteClaims();
        guarding.restorePolicies(plan.topics().stream()
                .filter(topic -> claim(topic).bringsGuards())
                .toList());
        for (Plan.Topic topic : plan.topics()) {
            if (!claim(topic).finished()) {
                warnings.addAll(topics.configureAsFarAsPossible(
                        topic.name(), TopicSettings.late(claim(topic).settings())));
                claims.put(topic.name(), claim(topic).asFinished(true));
            }
            warnings.addAll(requireNonNull(schemas).moved(topic));
        }
        noteClaims();
        if (!groups.failures().isEmpty()) {
            throw new IOException("the records are restored, but not every group's offsets: "
                    + String.join("; ", groups.failures()) + ". Then restore again");
        }
    }

    private List<Mark> marks(Plan.Topic topic, Claim.@Nullable Present now, Map<TopicPartition, Long> reached)
            throws IOException {
        if (now == null || !now.id().equals(claim(topic).targetId())) {
            throw new IOException(topic.name() + " was deleted during the restore. Restore again");
        }
        List<Mark> marks = new ArrayList<>();
        for (Stretch stretch : topic.partitions()) {
            int number = stretch.log().partition();
            TopicPartition partition = topic.target(number);
            Mark mark = claim(topic).mark(number);
            if (ends.containsKey(partition)) {
                Mark before = mark;
                mark = new Mark(
                        stretch.total(),
                        reached.getOrDefault(
                                partition, now.partitions().get(number).end()),
                        stretch.end());
                ledger.check(partition, before, mark);
            }
            marks.add(mark);
        }
        return marks;
    }

    @Override
    public void close() {
        if (feed != null) {
            feed.close();
        }
        if (schemas != null) {
            schemas.close();
        }
        ledger.close();
    }
}
