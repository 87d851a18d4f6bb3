package io.corvid.audit.search;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.api.audit.AuditEvent;
import io.corvid.audit.journal.AuditDirectory;
import io.corvid.audit.journal.JournalReader;
import io.corvid.audit.journal.Query;
import io.corvid.audit.journal.StoredEvent;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A part of one node's answer to a search, bounded in size and in time.
 *
 * @param reached the number of the last event that was looked at
 * @param damaged how many lines were no events
 */
record Page(List<Found> events, long reached, boolean last, int damaged) {
    /** Nodes of two releases ask each other during an upgrade. */
    static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private static final int MOST_CHARACTERS = 4 << 20;
    private static final Duration LONGEST = Duration.ofSeconds(5);

    /** Asks for the events after the one with this number. */
    record Request(Query query, long after) {}

    /** One event, exactly as the journal has it. */
    record Found(long epochMicros, String json) {}

    static Page read(AuditDirectory journal, Request request) throws IOException {
        Predicate<AuditEvent> wanted = request.query().toPredicate();
        List<Found> events = new ArrayList<>();
        long reached = request.after() > 0
                ? request.after()
                : JournalReader.lastBefore(
                        journal, Instant.parse(request.query().since()));
        long deadline = System.nanoTime() + LONGEST.toNanos();
        Instant until = Instant.parse(request.query().until());
        long characters = 0;
        int damaged = 0;
        try (JournalReader reader = new JournalReader(journal, reached + 1)) {
            for (JournalReader.Line line = reader.next(); line != null; line = reader.next()) {
                StoredEvent stored = line.event();
                if (stored == null) {
                    damaged++;
                } else if (stored.sequence() > request.after()) {
                    reached = Math.max(reached, stored.sequence());
                    AuditEvent event = stored.event();
                    // The clock may have been set back, but hardly by a day.
                    if (event.time().minus(Duration.ofDays(1)).isAfter(until)) {
                        break;
                    }
                    if (wanted.test(event)) {
                        events.add(new Found(ChronoUnit.MICROS.between(Instant.EPOCH, event.time()), event.toJson()));
                        characters += event.toJson().length();
                    }
                    if (characters > MOST_CHARACTERS || System.nanoTime() - deadline > 0) {
                        return new Page(events, reached, false, damaged);
                    }
                }
            }
        }
        return new Page(events, reached, true, damaged);
    }
}
