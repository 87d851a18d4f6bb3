package io.corvid.audit;

import static java.util.concurrent.TimeUnit.DAYS;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts acts that differ only in time. The first of a kind is due at once, and its repeats after five seconds and
 * then ever less often. Past its limits it stops telling resources apart, and then callers, but loses no count. It is
 * thread-safe.
 */
final class Summariser {
    private static final String VARIOUS = "*";
    private static final int LARGEST_ACT = 8 << 10;
    private static final int LONGEST_TEXT = 400;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private static final Duration FLOOD_PAUSE = Duration.ofMinutes(5);
    private static final int FLOOD_DIVISOR = 10;

    private final int mostPerCaller;
    private final int mostKinds;
    private final Map<Act, Tally> tallies = new LinkedHashMap<>();
    private final Map<String, Integer> kindsByCaller = new HashMap<>();

    private final long perDay;
    private double spent;
    private Instant reckoned = Instant.EPOCH;

    /**
     * Past {@code perDay} summaries it takes itself to be flooded: it tells apart a tenth as many kinds and reports
     * their repeats seldom, or the flood would push the journal's history out.
     */
    Summariser(int mostPerCaller, int mostKinds, long perDay) {
        this.perDay = perDay;
        this.mostPerCaller = mostPerCaller;
        this.mostKinds = mostKinds;
    }

    void add(Act given, Instant now) {
        Act act = Acts.within(LARGEST_ACT, LONGEST_TEXT, given);
        Object latest = act.data().get(AuditLog.LATEST);
        count(latest == null ? act : act.with(AuditLog.LATEST, null), latest, now);
    }

    private synchronized void count(Act kind, @Nullable Object latest, Instant now) {
        Tally tally = tallies.get(kind);
        if (tally == null) {
            tally = tallies.computeIfAbsent(coarsened(kind), added -> {
                kindsByCaller.merge(caller(added), 1, Integer::sum);
                return new Tally(added, now);
            });
        }
        tally.add(tally.kind.equals(kind) ? latest : null, now);
    }

    private Act coarsened(Act kind) {
        int divisor = isFlooded() ? FLOOD_DIVISOR : 1;
        boolean hasRoom = tallies.size() < mostKinds / divisor;
        if (hasRoom && kindsByCaller.getOrDefault(caller(kind), 0) < mostPerCaller / divisor) {
            return kind;
        }
        Act ofCaller = Acts.bare(kind).on(VARIOUS).with("error", VARIOUS);
        return hasRoom || tallies.containsKey(ofCaller) ? ofCaller : ofCaller.by(VARIOUS, VARIOUS);
    }

    private boolean isFlooded() {
        return spent >= perDay;
    }

    private static String caller(Act act) {
        return act.data().get("principal") + " " + act.data().get("client");
    }

    /** Takes out the summaries that are due by then, until they take this many bytes. The rest go on counting. */
    synchronized List<Act> due(Instant now, Instant by, long bytes) {
        double days = Math.max(0, Duration.between(reckoned, now).toMillis()) / (double) DAYS.toMillis(1);
        // The debt is capped, so that a flood is forgotten some hours after its end.
        spent = Math.max(0, Math.min(spent, 1.1 * perDay) - days * perDay);
        reckoned = now;
        long room = bytes;
        List<Act> summaries = new ArrayList<>();
        for (Iterator<Tally> all = tallies.values().iterator(); all.hasNext() && room > 0; ) {
            Tally tally = all.next();
            if (tally.due.isAfter(by)) {
                continue;
            }
            if (tally.count > 0) {
                Act summary = tally.take(now, isFlooded());
                spent++;
                room -= Acts.bytes(summary);
                summaries.add(summary);
            } else {
                all.remove();
                kindsByCaller.computeIfPresent(caller(tally.kind), (caller, kinds) -> kinds > 1 ? kinds - 1 : null);
            }
        }
        return summaries;
    }

    private static final class Tally {
        private final Act kind;
        private Duration pause = FIRST_PAUSE;
        private Instant due;
        private Instant first;
        private Instant last;
        private long count;
        private @Nullable Object latest;

        Tally(Act kind, Instant now) {
            this.kind = kind;
            due = Instant.MIN;
            first = now;
            last = now;
        }

        void add(@Nullable Object detail, Instant now) {
            first = count++ == 0 ? now : first;
            last = now;
            latest = detail;
        }

        Act take(Instant now, boolean flooded) {
            Act summary =
                    kind.with("count", count).with("first", first.toString()).with("last", last.toString());
            count = 0;
            due = now.plus(flooded ? FLOOD_PAUSE : pause);
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            return latest == null ? summary : summary.with(AuditLog.LATEST, latest);
        }
    }
}
