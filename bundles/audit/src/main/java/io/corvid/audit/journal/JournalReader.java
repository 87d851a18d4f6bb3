package io.corvid.audit.journal;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the journal from one segment to the next, also while it is written and trimmed. */
public final class JournalReader implements Closeable {
    static final int LONGEST_LINE = 4 << 20;

    /** One line of a segment: an event, or null with the bytes that are none. */
    public record Line(Path file, long number, @Nullable StoredEvent event, ByteBuffer bytes) {
        public String place() {
            return file + " line " + number;
        }
    }

    private final Path directory;
    private final long from;
    private @Nullable Segment segment;
    private @Nullable LineFile lines;
    private long number;

    /** It starts with the segment that holds this event, so earlier ones may come first. */
    public JournalReader(AuditDirectory audit, long from) {
        directory = audit.journal();
        this.from = from;
    }

    /** An event before which none is as late as this moment. It goes by the files' times, with a day to spare. */
    public static long lastBefore(AuditDirectory audit, Instant moment) throws IOException {
        List<Segment> all = Segment.list(audit.journal());
        return all.stream()
                .filter(each -> Instant.ofEpochMilli(each.file().toFile().lastModified())
                        .plus(Duration.ofDays(1))
                        .isAfter(moment))
                .findFirst()
                .or(() -> all.stream().reduce((earlier, later) -> later))
                .map(first -> first.first() - 1)
                .orElse(0L);
    }

    /** Null at the present end. A later call returns what has been written since. */
    public @Nullable Line next() throws IOException {
        while (true) {
            Line line = nextInSegment();
            if (line != null) {
                return line;
            }
            Optional<Segment> following = following();
            if (following.isEmpty()) {
                return null;
            }
            // The segment may have got its last lines just before the next one was made.
            line = nextInSegment();
            if (line != null) {
                return line;
            }
            enter(following.get());
        }
    }

    private @Nullable Line nextInSegment() throws IOException {
        byte[] bytes = lines == null ? null : lines.next();
        if (bytes == null) {
            return null;
        }
        Path file = requireNonNull(segment).file();
        if (++number == 1 && Segment.isHeader(file, bytes)) {
            return nextInSegment();
        }
        return new Line(file, number, StoredEvent.parse(bytes), ByteBuffer.wrap(bytes));
    }

    private Optional<Segment> following() throws IOException {
        List<Segment> all = Segment.list(directory);
        Segment current = segment;
        if (current != null) {
            return all.stream().filter(each -> each.first() > current.first()).findFirst();
        }
        return all.stream().reduce((chosen, later) -> later.first() <= from ? later : chosen);
    }

    private void enter(Segment next) throws IOException {
        close();
        try {
            lines = new LineFile(next.file(), LONGEST_LINE);
        } catch (NoSuchFileException trimmed) {
            lines = null;
        }
        segment = next;
        number = 0;
    }

    /** Forgets what it has read ahead, which a failed write may since have taken back. */
    public void refresh() {
        if (lines != null) {
            lines.refresh();
        }
    }

    @Override
    public void close() throws IOException {
        if (lines != null) {
            lines.close();
            lines = null;
        }
    }
}
