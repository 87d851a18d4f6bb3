package io.corvid.audit.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows the hash chain, and names each place where it is broken. */
public final class Verifier {
    private static final int MOST_FAULTS = 1000;

    /**
     * What a check found.
     *
     * @param head the last event, whose hash stands for all before it
     */
    public record Report(long events, Link head, List<String> faults) {}

    /**
     * Events that did not come where they should have.
     *
     * @param earlier the segment of the event before them, if there was one
     */
    private record Gap(
            long first, long last, String place, @Nullable Path earlier) {
        Gap part(long from, long to) {
            return new Gap(from, to, place, earlier);
        }

        /** A trim takes the oldest segments first. It may take the one before the gap after that has been read. */
        boolean mayBeTrimmed() {
            return earlier == null || Files.notExists(earlier);
        }
    }

    private final List<String> faults = new ArrayList<>();
    private final TreeMap<Long, Gap> gaps = new TreeMap<>();
    private Link last = Link.ORIGIN;
    private @Nullable Path lastSegment;
    private long damagedSinceLast;
    private long trimmedThrough;
    private long events;

    private Verifier() {}

    /** The node may be running. */
    public static Report verify(AuditDirectory audit) throws IOException {
        Link known = new Bookmarks(audit).head().link();
        Verifier verifier = new Verifier();
        try (JournalReader reader = new JournalReader(audit, 0)) {
            for (JournalReader.Line line = reader.next(); line != null; line = reader.next()) {
                verifier.check(line, known);
            }
        }
        return verifier.report(known);
    }

    private void check(JournalReader.Line line, Link known) {
        StoredEvent event = line.event();
        if (event == null) {
            damagedSinceLast++;
            fault(line.place() + ": event " + (last.sequence() + damagedSinceLast) + " was edited or is damaged");
            return;
        }
        events++;
        if (event.event().type().equals(Journal.TRIM)) {
            trimmedThrough = Math.max(
                    trimmedThrough, event.detail(Journal.TRIMMED_THROUGH).asLong());
        }
        if (event.sequence() == known.sequence() && !event.link().equals(known)) {
            fault(line.place() + ": event " + event.sequence() + " was edited, and its hash with it");
        }
        if (event.sequence() <= last.sequence()) {
            boolean awaited = fill(event.sequence());
            fault(line.place() + ": event " + event.sequence() + (awaited ? " is out of order" : " is repeated"));
        } else {
            follow(event, line.place());
            lastSegment = line.file();
        }
    }

    private void follow(StoredEvent event, String place) {
        long expected = last.sequence() + 1 + damagedSinceLast;
        if (event.sequence() > expected) {
            gaps.put(expected, new Gap(expected, event.sequence() - 1, "before " + place, lastSegment));
        } else if (event.sequence() == last.sequence() + 1
                && !event.previousHash().equals(last.hash())) {
            fault(place + ": event " + last.sequence() + ", just before, was edited, and its hash with it");
        }
        last = event.link();
        damagedSinceLast = 0;
    }

    /** Takes an event that came late out of its gap, if it has one. */
    private boolean fill(long sequence) {
        Map.Entry<Long, Gap> entry = gaps.floorEntry(sequence);
        if (entry == null || entry.getValue().last() < sequence) {
            return false;
        }
        Gap gap = entry.getValue();
        gaps.put(gap.first(), gap.part(gap.first(), sequence - 1));
        if (sequence < gap.last()) {
            gaps.put(sequence + 1, gap.part(sequence + 1, gap.last()));
        }
        return true;
    }

    private Report report(Link known) {
        long expected = last.sequence() + 1 + damagedSinceLast;
        gaps.put(expected, new Gap(expected, known.sequence(), "at the end", lastSegment));
        for (Gap gap : gaps.values()) {
            long first = gap.mayBeTrimmed() ? Math.max(gap.first(), trimmedThrough + 1) : gap.first();
            if (first == gap.last()) {
                fault(gap.place() + ": event " + first + " was removed");
            } else if (first < gap.last()) {
                fault(gap.place() + ": events " + first + " to " + gap.last() + " were removed");
            }
        }
        return new Report(events, last, List.copyOf(faults));
    }

    private void fault(String text) {
        if (faults.size() < MOST_FAULTS) {
            faults.add(text);
        }
    }
}
