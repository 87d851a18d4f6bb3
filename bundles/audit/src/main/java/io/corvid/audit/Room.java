package io.corvid.audit;

import io.corvid.audit.journal.Journal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Decides how the journal's room is used. Summaries, which strangers can cause, give way first, then changes, and the
 * last tenth is left to the admin socket and the node itself.
 *
 * @param delivered the last event that every provider has
 */
record Room(AuditSettings settings, List<Journal.Sealed> sealed, long activeBytes, long delivered) {
    private static final int SEGMENTS = 16;
    private static final long LARGEST_SEGMENT = 64 << 20;
    private static final double SUMMARIES_UP_TO = 0.6;
    private static final double DELIVERED_UP_TO = 0.8;
    private static final double CHANGES_UP_TO = 0.9;

    long bytes() {
        return activeBytes + sealed.stream().mapToLong(Journal.Sealed::bytes).sum();
    }

    /** What cannot be trimmed. */
    long held() {
        return activeBytes
                + sealed.stream()
                        .filter(segment -> segment.last() > delivered)
                        .mapToLong(Journal.Sealed::bytes)
                        .sum();
    }

    boolean takesChanges(long bytes) {
        return held() + bytes <= CHANGES_UP_TO * settings.maxBytes();
    }

    /** It may be negative. */
    long forSummaries() {
        return (long) (SUMMARIES_UP_TO * settings.maxBytes()) - held();
    }

    boolean takesSummaries() {
        return forSummaries() > 0;
    }

    /** A segment also ends after a quarter of the retention, since only whole ones are deleted. */
    boolean endsSegment(Optional<Instant> activeSince, Instant now) {
        return activeBytes >= Math.min(settings.maxBytes() / SEGMENTS, LARGEST_SEGMENT)
                || activeSince
                        .filter(since -> Duration.between(since, now)
                                        .compareTo(settings.retention().dividedBy(4))
                                > 0)
                        .isPresent();
    }

    /** The last event that is to be trimmed, if any is: it has been delivered, and is old or in the way. */
    OptionalLong trimThrough(Instant now) {
        OptionalLong through = OptionalLong.empty();
        long bytes = bytes();
        for (Journal.Sealed segment : sealed) {
            boolean old = Duration.between(segment.written(), now).compareTo(settings.retention()) > 0;
            if (segment.last() > delivered || !(old || bytes > DELIVERED_UP_TO * settings.maxBytes())) {
                break;
            }
            bytes -= segment.bytes();
            through = OptionalLong.of(segment.last());
        }
        return through;
    }
}
