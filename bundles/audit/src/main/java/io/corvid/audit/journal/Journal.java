package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.audit.Act;
import io.corvid.credentials.event.EventType;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Appends to the journal and trims it. One thread at a time may use it. */
public final class Journal implements Closeable {
    /** The type of the event that says which events were removed for their age. */
    public static final String TRIM = EventType.AUDIT_TRIM.label();

    /** The detail of that event with the number of the last one removed. */
    public static final String TRIMMED_THROUGH = "through";

    /** A segment that is no longer written. It holds no event after {@code last}. */
    public record Sealed(Segment segment, long last, long bytes, Instant written) {}

    private final Path directory;
    private final ArrayDeque<Sealed> sealed = new ArrayDeque<>();
    private Segment active;
    private AppendFile file;
    private Link head;
    private @Nullable Instant activeSince;

    /**
     * Drops a torn last write. If events are missing from the end, the chain goes on from the last one known, so that
     * the gap stays visible.
     */
    public Journal(AuditDirectory audit, Link known) throws IOException {
        directory = audit.journal();
        List<Segment> segments = Segment.list(directory);
        for (int i = 0; i + 1 < segments.size(); i++) {
            sealed.add(seal(segments.get(i), segments.get(i + 1).first() - 1));
        }
        head = known;
        active = segments.isEmpty() ? Segment.in(directory, known.sequence() + 1) : segments.get(segments.size() - 1);
        if (!sealed.isEmpty() && known.sequence() < active.first() - 1) {
            recover(sealed.getLast().segment());
        }
        file = new AppendFile(active.file(), segments.isEmpty() ? 0 : recover(active));
    }

    /** Returns the length of the segment's whole lines. */
    private long recover(Segment segment) throws IOException {
        activeSince = null;
        try (LineFile lines = new LineFile(segment.file(), JournalReader.LONGEST_LINE)) {
            for (byte[] line = lines.next(); line != null; line = lines.next()) {
                // Hashing a whole segment would slow the start, so only what may be new is parsed.
                boolean wanted = activeSince == null || isAfterHead(line);
                StoredEvent stored = Segment.isHeader(segment.file(), line) || !wanted ? null : StoredEvent.parse(line);
                if (stored != null) {
                    activeSince = requireNonNullElse(activeSince, stored.event().time());
                    head = stored.sequence() > head.sequence() ? stored.link() : head;
                }
            }
            return lines.position();
        }
    }

    private boolean isAfterHead(byte[] line) {
        String marker = "\"sequence\":\"";
        String text = new String(line, US_ASCII);
        int at = text.indexOf(marker);
        return at >= 0 && text.substring(at + marker.length()).compareTo(Segment.digits(head.sequence() + 1)) >= 0;
    }

    private static Sealed seal(Segment segment, long last) throws IOException {
        BasicFileAttributes file = Files.readAttributes(segment.file(), BasicFileAttributes.class);
        return new Sealed(segment, last, file.size(), file.lastModifiedTime().toInstant());
    }

    public Link head() {
        return head;
    }

    /** Oldest first. */
    public List<Sealed> sealed() {
        return List.copyOf(sealed);
    }

    public long activeBytes() {
        return file.size();
    }

    /** When the segment being written got its first event. The record of a trim does not count. */
    public Optional<Instant> activeSince() {
        return Optional.ofNullable(activeSince);
    }

    /** Returns when all of the acts are on disk, and otherwise has written none. */
    public void append(List<Act> acts, String source, Instant now) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        Link last = head;
        for (Act act : acts) {
            byte[] line = StoredEvent.line(act, source, now, last);
            lines.writeBytes(line);
            last = new Link(last.sequence() + 1, StoredEvent.hashIn(line));
        }
        file.append(lines.toByteArray(), true);
        head = last;
        if (activeSince == null && acts.stream().anyMatch(act -> !act.type().equals(TRIM))) {
            activeSince = now;
        }
    }

    /** Starts a new segment, unless this one has no event. */
    public void roll() throws IOException {
        if (head.sequence() >= active.first()) {
            Sealed full = seal(active, head.sequence());
            Segment next = Segment.in(directory, head.sequence() + 1);
            try (AppendFile previous = file) {
                file = new AppendFile(next.file(), 0);
            } catch (IOException e) {
                Files.deleteIfExists(next.file());
                file = new AppendFile(active.file(), full.bytes());
                throw e;
            }
            sealed.add(full);
            active = next;
            activeSince = null;
        }
    }

    /** Deletes the segments that end at or before this event. Record the trim first. */
    public void deleteThrough(long sequence) throws IOException {
        while (!sealed.isEmpty() && sealed.getFirst().last() <= sequence) {
            Files.deleteIfExists(sealed.getFirst().segment().file());
            sealed.removeFirst();
        }
    }

    /** The number of the oldest event that is kept. */
    public long oldest() {
        return (sealed.isEmpty() ? active : sealed.getFirst().segment()).first();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
