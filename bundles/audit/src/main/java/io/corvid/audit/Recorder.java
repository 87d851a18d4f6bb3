package io.corvid.audit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog.Entry;
import io.corvid.api.audit.Outcome;
import io.corvid.api.health.Health;
import io.corvid.audit.journal.Intents;
import io.corvid.credentials.event.EventType;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread that writes the journal. It takes all that has queued up at once, so that many requests share one
 * wait for the disk.
 */
final class Recorder {
    private static final Logger LOG = LoggerFactory.getLogger(Recorder.class);
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration OUTCOME_LIMIT = Duration.ofMinutes(5);
    private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

    /** What one ordinary change takes. */
    private static final int SMALL_CHANGE_BYTES = 1000;

    /** Begun changes are held in memory. Past this much of them, only small ones are taken. */
    private static final int MOST_OPEN_BYTES = 64 << 20;

    private static final int LARGEST_REQUEST_MEGABYTES = 32;

    private sealed interface Job {}

    private record Begin(String id, List<Act> acts, long bytes, boolean essential, CompletableFuture<Entry> entry)
            implements Job {}

    private record Finish(String id, List<Act> acts, CompletableFuture<Void> written) implements Job {}

    private record Flush(boolean last, CompletableFuture<Void> written) implements Job {}

    private final Supplier<AuditSettings> settings;
    private final Progress progress;
    private final Clock clock;
    private final BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
    private final Summariser refusals = new Summariser(100, 1000, 10_000);
    private final Summariser successes = new Summariser(2000, 20_000, Long.MAX_VALUE);

    /** What the disk has not taken yet, with the requests whose outcomes are among it. */
    private final List<Act> unwritten = new ArrayList<>();

    private final List<String> unended = new ArrayList<>();

    /** Futures complete here, since what they then run is their callers' code. */
    private final ExecutorService callbacks = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 1, SECONDS, new SynchronousQueue<>(), task -> daemon("corvid-audit-callback", task));

    private volatile Health health = Health.ready("Opening");
    private volatile Optional<AuditMetrics.Usage> usage = Optional.empty();
    private volatile boolean stopped = true;
    private @Nullable String diskFault;
    private Instant faultSeen = Instant.MIN;
    private long lost;
    private long lostReported;
    private Instant nextWarning = Instant.MIN;

    Recorder(Supplier<AuditSettings> settings, Progress progress, Clock clock) {
        this.settings = settings;
        this.progress = progress;
        this.clock = clock;
    }

    private static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setContextClassLoader(null);
        thread.setDaemon(true);
        return thread;
    }

    void start(Ledger ledger) {
        stopped = false;
        daemon("corvid-audit", () -> run(ledger)).start();
    }

    CompletableFuture<Entry> begin(List<Act> intended, boolean essential) {
        String id = UUID.randomUUID().toString();
        List<Act> acts = new ArrayList<>();
        long bytes = 0;
        for (Act act : intended) {
            acts.add(Ledger.ofRequest(id, act));
            bytes += Acts.bytes(acts.get(acts.size() - 1));
            if (!essential && bytes > LARGEST_REQUEST_MEGABYTES << 20) {
                return CompletableFuture.failedFuture(
                        new IOException("The audit events of this request would take over " + LARGEST_REQUEST_MEGABYTES
                                + " MB. Split it."));
            }
        }
        Begin begin = new Begin(id, acts, bytes, essential, new CompletableFuture<>());
        jobs.add(begin);
        return begin.entry();
    }

    private CompletableFuture<Void> finish(String id, List<Act> acts) {
        Finish finish = new Finish(
                id, acts.stream().map(act -> Ledger.ofRequest(id, act)).toList(), new CompletableFuture<>());
        jobs.add(finish);
        return finish.written();
    }

    /** Records what has already happened, whatever room there is. */
    void record(Act act) {
        finish(UUID.randomUUID().toString(), List.of(act));
    }

    void summarise(Act act) {
        boolean succeeded = Outcome.SUCCESS.label().equals(act.data().get("outcome"));
        (succeeded ? successes : refusals).add(act, clock.instant());
    }

    /** Waits until all that has been handed in is written, summaries included. After the {@code last}, nothing is. */
    void flush(boolean last, Duration limit) throws InterruptedException {
        if (!stopped) {
            Flush flush = new Flush(last, new CompletableFuture<>());
            jobs.add(flush);
            try {
                flush.written().get(limit.toMillis(), MILLISECONDS);
            } catch (ExecutionException | TimeoutException e) {
                LOG.warn("The audit journal was not flushed in {} s", limit.toSeconds());
            }
        }
    }

    Optional<AuditMetrics.Usage> usage() {
        return usage;
    }

    Health health() {
        return health;
    }

    private void run(Ledger ledger) {
        List<Job> batch = new ArrayList<>();
        try (ledger) {
            reportUnknown(ledger, Instant.MAX);
            while (!stopped) {
                Optional.ofNullable(jobs.poll(TICK.toMillis(), MILLISECONDS)).ifPresent(batch::add);
                jobs.drainTo(batch);
                work(ledger, batch);
                batch.clear();
            }
        } catch (IOException | InterruptedException | RuntimeException | Error e) {

            LOG.error("The audit journal has stopped", e);
            health = Health.failed("It has stopped with " + e + ". Start the node again.");
            jobs.addAll(batch);
            dismissJobs();
        }
    }

    /** With no journal, changes fare as if it were full, so that the admin socket can still stop the node. */
    private void dismissJobs() {
        try {
            while (true) {
                Job job = jobs.take();
                if (job instanceof Begin begin) {
                    turnAway(begin);
                } else if (job instanceof Finish finish) {
                    lose(finish.acts().size());
                    callbacks.execute(() -> finish.written().complete(null));
                } else if (job instanceof Flush flush) {
                    flush.written().complete(null);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void work(Ledger ledger, List<Job> batch) {
        List<Finish> finishes = only(Finish.class, batch);
        List<Flush> flushes = only(Flush.class, batch);
        stopped = flushes.stream().anyMatch(Flush::last);

        if (unwritten.isEmpty() || stopped) {
            unwritten.addAll(summaries(ledger.room(), !flushes.isEmpty()));
        }
        for (Finish finish : finishes) {
            unwritten.addAll(finish.acts());
            unended.add(finish.id());
        }
        catchUp(ledger);
        finishes.forEach(finish -> callbacks.execute(() -> finish.written().complete(null)));

        admit(ledger, only(Begin.class, batch));
        reportUnknown(ledger, stopped ? Instant.MAX : clock.instant().minus(OUTCOME_LIMIT));
        reportLost(ledger);
        onDisk(() -> ledger.tidy(clock.instant()));
        Room room = ledger.room();
        health = describe(room);
        usage = Optional.of(new AuditMetrics.Usage(
                room.bytes(), room.held(), room.settings().maxBytes(), lost));
        flushes.forEach(flush -> flush.written().complete(null));
    }

    /** What the disk refuses is offered to it again at each tick, and no change begins until it has taken that. */
    private void catchUp(Ledger ledger) {
        if (onDisk(() -> ledger.write(unwritten, clock.instant()))) {
            unwritten.clear();
            onDisk(() -> ledger.end(unended));
            unended.clear();
        } else if (stopped) {
            lose(unwritten.size());
        }
    }

    private static <T extends Job> List<T> only(Class<T> kind, List<Job> batch) {
        return batch.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** While there is no room they go on counting in memory, and so are lost only if the node stops meanwhile. */
    private List<Act> summaries(Room room, boolean all) {
        Instant now = clock.instant();
        Instant by = all ? Instant.MAX : now;
        List<Act> due = new ArrayList<>(refusals.due(now, by, room.forSummaries()));
        due.addAll(successes.due(now, by, room.forSummaries() - bytes(due)));
        if (stopped) {
            lose(refusals.due(now, by, Long.MAX_VALUE).size()
                    + successes.due(now, by, Long.MAX_VALUE).size());
        }
        return due;
    }

    private void admit(Ledger ledger, List<Begin> begins) {
        if (begins.isEmpty()) {
            return;
        }
        Room room = ledger.room();
        long promised =
                ledger.open().stream().mapToLong(intent -> bytes(intent.acts())).sum();
        Map<String, List<Act>> admitted = new LinkedHashMap<>();
        for (Begin begin : begins) {
            boolean fitsMemory =
                    begin.bytes() <= 10 * SMALL_CHANGE_BYTES || promised + begin.bytes() <= MOST_OPEN_BYTES;
            if (begin.essential()
                    || (unwritten.isEmpty() && fitsMemory && room.takesChanges(promised + begin.bytes()))) {
                promised += begin.bytes();
                admitted.put(begin.id(), begin.acts());
            }
        }
        boolean written = !admitted.isEmpty() && onDisk(() -> ledger.begin(admitted, clock.instant()));
        for (Begin begin : begins) {
            if (begin.essential() || (written && admitted.containsKey(begin.id()))) {
                callbacks.execute(() -> begin.entry().complete(acts -> finish(begin.id(), acts)));
            } else {
                turnAway(begin);
            }
        }
    }

    private static long bytes(List<Act> acts) {
        return acts.stream().mapToLong(Acts::bytes).sum();
    }

    private void turnAway(Begin begin) {
        if (settings.get().refusesWhenFull() && !begin.essential()) {
            // The cause may name hosts, which are not for a client to see.
            IOException full = new IOException("The audit journal of this node is full or cannot be written, so it "
                    + "refuses changes. 'corvid status' there says why.");
            callbacks.execute(() -> begin.entry().completeExceptionally(full));
        } else {
            lose(begin.acts().size());
            callbacks.execute(() -> begin.entry().complete(acts -> CompletableFuture.completedFuture(null)));
        }
    }

    private void reportUnknown(Ledger ledger, Instant begunBefore) {
        for (Intents.Intent intent : ledger.open()) {
            if (unwritten.isEmpty() && intent.begun().isBefore(begunBefore)) {
                intent.acts()
                        .forEach(act ->
                                unwritten.add(act.with("begun", intent.begun().toString())));
                unended.add(intent.id());
                catchUp(ledger);
            }
        }
    }

    private void lose(int events) {
        lost += events;
        if (events > 0 && clock.instant().isAfter(nextWarning)) {
            nextWarning = clock.instant().plus(BETWEEN_WARNINGS);
            LOG.warn("Audit events are being lost, {} so far. {}", lost, cause());
        }
    }

    private void reportLost(Ledger ledger) {
        if (lost > lostReported && (stopped || ledger.room().takesSummaries())) {
            Act loss = Acts.own(EventType.AUDIT_LOST, "journal").with("count", lost - lostReported);
            if (onDisk(() -> ledger.write(List.of(loss), clock.instant()))) {
                lostReported = lost;
            }
        }
    }

    private interface DiskWork {
        void run() throws IOException;
    }

    private boolean onDisk(DiskWork work) {
        try {
            work.run();
            return true;
        } catch (IOException e) {
            diskFault = e.toString();
            faultSeen = clock.instant();
            return false;
        }
    }

    private boolean hasDiskFault() {
        return clock.instant().isBefore(faultSeen.plus(BETWEEN_WARNINGS));
    }

    private String cause() {
        return hasDiskFault() ? "The journal cannot be written: " + diskFault + "." : progress.bottleneck();
    }

    private Health describe(Room room) {
        String use =
                "The journal takes " + room.bytes() + " of " + room.settings().maxBytes() + " bytes.";
        String losses = lost == 0 ? "" : " Events lost: " + lost + ".";
        if (hasDiskFault() || !room.takesChanges(SMALL_CHANGE_BYTES)) {
            return Health.degraded(cause() + " The journal is full, so changes are "
                    + (room.settings().refusesWhenFull() ? "refused" : "made unaudited") + ". Mend that, or raise "
                    + AuditSettings.MAX_BYTES + "." + losses);
        }
        if (!room.takesSummaries()) {
            return Health.degraded(cause() + " Summaries are held back. " + use + losses);
        }
        return lost == 0 ? Health.ready(use) : Health.degraded(use + losses);
    }
}
