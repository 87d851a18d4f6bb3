package io.corvid.s3.archive.restore;

import static java.util.Objects.requireNonNull;

import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.journal.Shelf;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a restore has noted of a topic on the target, before it wrote there. How far it has come is never noted: the
 * topic itself says that. The names are those of its JSON.
 *
 * @param targetId null until the topic has been made
 * @param bases by partition, the offset of the first restored record
 * @param marks by partition, where the last run that wrote all of its records ended
 * @param settings those that the topic is to have in the end
 * @param groups those that have been given their positions, and may have moved on since
 */
public record Claim(
        Origin origin,
        @Nullable String targetId,
        List<Long> bases,
        List<Mark> marks,
        Map<String, String> settings,
        Guarded guarded,
        boolean finished,
        Set<String> groups) {
    public static final Shelf<Claim> SHELF = new Shelf<>("claim", Claim.class);

    /** The ids of the archive, and of the topic in it. */
    public record Origin(String archive, String topic) {}

    /** So many restored records lie before the offset: all that the archive has before {@code sourceOffset}. */
    public record Mark(long count, long offset, long sourceOffset) {}

    /** Whether the archive's ACLs and record policies count. */
    public enum Guarded {
        /** They do, and the ACLs have yet to be made. */
        PENDING,
        /** They do. ACLs that have been deleted since stay so. */
        DONE,
        /** The topic had other records, and keeps its own. */
        OWN
    }

    /** A topic that the target has. */
    record Present(String id, List<Range> partitions, int replicas, Map<String, String> settings) {
        boolean isEmpty() {
            return partitions.stream().allMatch(range -> range.start() == range.end());
        }
    }

    /** The claim under which the topic is restored: the earlier one if that is for these records and this topic. */
    static Claim of(
            String archiveId, Plan.Topic topic, @Nullable Present present, @Nullable Claim earlier, Request request)
            throws IOException {
        Survey.Topic source = topic.source();
        Origin origin = new Origin(archiveId, source.id());
        Optional<Claim> held = Optional.ofNullable(earlier).filter(claim -> present != null && claim.isOn(present));
        Map<String, String> own = present == null ? Map.of() : present.settings();
        // Until a restore has finished, the topic has settings that are only for the work.
        own = held.filter(claim -> !claim.finished()).map(Claim::settings).orElse(own);
        Map<String, String> settings = new TreeMap<>(own);
        settings.putAll(request.settings());
        if (held.isPresent() && held.get().origin().equals(origin)) {
            return held.get().again(requireNonNull(present).id(), settings);
        }
        boolean isShared = present != null && !present.isEmpty();
        if (isShared && !request.has(Request.Flag.APPEND)) {
            throw new IOException(topic.name() + " holds other records. Delete it, restore under another name, or "
                    + "ask for the archive's to be appended (--append)");
        }
        if (!isShared) {
            source.settings().forEach(settings::putIfAbsent);
        }
        List<Long> bases = present == null
                ? List.of()
                : present.partitions().stream().map(Range::end).toList();
        return new Claim(
                origin,
                present == null ? null : present.id(),
                bases,
                List.of(),
                settings,
                isShared ? Guarded.OWN : Guarded.PENDING,
                false,
                Set.of());
    }

    private boolean isOn(Present present) {
        return targetId == null
                ? present.partitions().stream().allMatch(range -> range.end() == 0)
                : targetId.equals(present.id());
    }

    private Claim again(String id, Map<String, String> wanted) {
        return new Claim(origin, id, bases, marks, wanted, guarded, finished, groups);
    }

    Claim on(String id) {
        return again(id, settings);
    }

    Claim withMarks(List<Mark> reached) {
        return new Claim(origin, targetId, bases, reached, settings, guarded, finished, groups);
    }

    Claim asFinished(boolean isFinished) {
        return new Claim(origin, targetId, bases, marks, settings, guarded, isFinished, groups);
    }

    boolean bringsGuards() {
        return guarded != Guarded.OWN;
    }

    Claim withAcls() {
        return new Claim(origin, targetId, bases, marks, settings, Guarded.DONE, finished, groups);
    }

    Claim withGroups(Collection<String> more) {
        Set<String> all = new TreeSet<>(groups);
        all.addAll(more);
        return new Claim(origin, targetId, bases, marks, settings, guarded, finished, all);
    }

    Mark base(int partition) {
        return new Mark(0, partition < bases.size() ? bases.get(partition) : 0, 0);
    }

    Mark mark(int partition) {
        return partition < marks.size() ? marks.get(partition) : base(partition);
    }
}
