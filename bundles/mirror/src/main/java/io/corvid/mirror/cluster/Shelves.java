package io.corvid.mirror.cluster;

import static java.util.stream.Collectors.toMap;

import io.corvid.mirror.position.Handover;
import io.corvid.mirror.position.Survey;
import io.corvid.mirror.position.Trail;
import io.corvid.transfer.guard.AclEntry;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.journal.Shelf;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** The entries of a journal that several parts of the mirror use. Times are in milliseconds since 1970. */
public final class Shelves {
    /** Lines for people, as they stood at a time. */
    public record Notes(long time, List<String> lines) {
        private static final int MOST_LINES = 500;
        private static final int LONGEST_LINE = 600;

        /** They must fit in one record. */
        public static Notes of(long time, List<String> lines) {
            Stream<String> first = lines.stream()
                    .limit(MOST_LINES)
                    .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line);
            Stream<String> rest = Stream.of(lines.size() - MOST_LINES)
                    .filter(count -> count > 0)
                    .map(count -> "And " + count + " more.");
            return new Notes(time, Stream.concat(first, rest).toList());
        }
    }

    /** By the source's partition. Its task writes it. */
    public static final Shelf<Trail> TRAIL = new Shelf<>("trail", Trail.class);

    /** What holds up each task, by its number. */
    public static final Shelf<Notes> HOLDUPS = new Shelf<>("holdups", Notes.class);

    /** By the source's topic: the size that the largest record so far needs on the target. */
    public static final Shelf<Integer> ROOM = new Shelf<>("room", Integer.class);

    // The flow's leader writes these. A topic appears once its guards have been brought across.
    public static final Shelf<Survey.Head> SURVEY = new Shelf<>("survey", Survey.Head.class);
    public static final Shelf<Survey.Topic> TOPIC = new Shelf<>("topic", Survey.Topic.class);
    public static final Shelf<Survey.Group> GROUP = new Shelf<>("group", Survey.Group.class);
    public static final Shelf<Notes> DIFFERENCES = new Shelf<>("differences", Notes.class);

    /** The ACLs that the flow has made on the target, and so may delete. */
    public static final Shelf<AclEntry> MADE_ACLS = new Shelf<>("acl", AclEntry.class);

    public static final Shelf<AclEntry> WITHHELD_ACLS = new Shelf<>("withheld-acl", AclEntry.class);

    // Commands write these.
    public static final Shelf<Long> FAILOVER = new Shelf<>("failover", Long.class);
    public static final Shelf<Handover> HANDOVER = new Shelf<>("handover", Handover.class);
    public static final Shelf<Long> DEMOTED = new Shelf<>("demoted", Long.class);
    public static final Shelf<Long> ACKNOWLEDGED = new Shelf<>("acknowledged", Long.class);
    public static final Shelf<Long> PAUSED = new Shelf<>("paused", Long.class);
    public static final Shelf<Long> RESTARTED = new Shelf<>("restarted", Long.class);

    private Shelves() {}

    public static Survey survey(Entries entries) {
        return new Survey(
                entries.get(SURVEY).orElseGet(() -> new Survey.Head("", 0, 0)), entries.all(TOPIC), entries.all(GROUP));
    }

    public static Changes changesTo(Entries entries, Survey survey) {
        return new Changes(entries)
                .replace(TOPIC, survey.topics())
                .replace(GROUP, survey.groups())
                .put(SURVEY, survey.head());
    }

    public static Map<TopicPartition, Trail> trails(Entries entries) {
        return byPartition(entries, TRAIL);
    }

    public static Map<TopicPartition, Handover> handovers(Entries entries) {
        return byPartition(entries, HANDOVER);
    }

    private static <T> Map<TopicPartition, T> byPartition(Entries entries, Shelf<T> shelf) {
        return entries.all(shelf).entrySet().stream()
                .collect(toMap(each -> partition(each.getKey()), Map.Entry::getValue));
    }

    private static TopicPartition partition(String name) {
        int dash = name.lastIndexOf('-');
        return new TopicPartition(name.substring(0, dash), Integer.parseInt(name.substring(dash + 1)));
    }

    /** Whether the applications have moved to the target, and have not moved back. */
    public static boolean hasFailedOver(Entries entries, Survey survey) {
        return entries.get(FAILOVER).orElse(0L)
                > Math.max(survey.head().returnedAt(), entries.get(DEMOTED).orElse(0L));
    }
}
