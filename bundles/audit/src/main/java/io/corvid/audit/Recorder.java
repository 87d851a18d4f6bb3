package io.corvid.audit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog.Entry;
import io.corvid.api.audit.Outcome;
import io.corvid.api.health.Health;
import io.corvid.audit.journal.Intents;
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

    private sealed interface Job {}

    private record Begin(String id, List<Act> acts, boolean essential, CompletableFuture<Entry> entry) implements Job {}

    private record Finish(String id, List<Act> acts, CompletableFuture<Void> written) implements Job {}

    private record Flush(boolean last, CompletableFuture<Void> written) implements Job {}

    private final Supplier<AuditSettings> settings;
    private final Progress progress;
    private final Clock clock;
    private final BlockingQueue<Job> jobs = new LinkedBlockingQueue<>();
    private final Summariser refusals = new Summariser(100, 1000);
    private final Summariser successes = new Summariser(2000, 20_000);

    /** Futures complete here, since what they then run is their callers' code. */
    private final ExecutorService callbacks = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, 1, SECONDS, new SynchronousQueue<>(), task -> daemon("corvid-audit-callback", task));

    private volatile Health health = Health.ready("Opening");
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
        Begin begin = new Begin(id, ofRequest(id, intended), essential, new CompletableFuture<>());
        jobs.add(begin);
        return begin.entry();
    }

    private CompletableFuture<Void> finish(String id, List<Act> acts) {
        Finish finish = new Finish(id, ofRequest(id, acts), new CompletableFuture<>());
        jobs.add(finish);
        return finish.written();
    }

    private static List<Act> ofRequest(String id, List<Act> acts) {
        return acts.stream().map(act -> Ledger.ofRequest(id, act)).toList();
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

    Health health() {
        return health;
    }

    private void run(Ledger ledger) {
        try (ledger) {
            reportUnknown(ledger, Instant.MAX);
            while (!stopped) {
                List<Job> batch = new ArrayList<>();
                Optional.ofNullable(jobs.poll(TICK.toMillis(), MILLISECONDS)).ifPresent(batch::add);
                jobs.drainTo(batch);
                work(ledger, batch);
            }
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            // Changes now wait for ever, which is to fail closed.
            LOG.error("The audit journal has stopped", e);
            health = Health.failed("It has stopped with " + e + ". Start the node again.");
        }
    }

    private void work(Ledger ledger, List<Job> batch) {
        List<Finish> finishes = only(Finish.class, batch);
        List<Flush> flushes = only(Flush.class, batch);
        stopped = flushes.stream().anyMatch(Flush::last);

        List<Act> acts = new ArrayList<>(summaries(ledger.room(), !flushes.isEmpty()));
        finishes.forEach(finish -> acts.addAll(finish.acts()));
        if (!onDisk(() -> ledger.write(acts, finishes.stream().map(Finish::id).toList(), clock.instant()))) {
            lose(acts.size());
        }
        finishes.forEach(finish -> callbacks.execute(() -> finish.written().complete(null)));

        admit(ledger, only(Begin.class, batch));
        reportUnknown(ledger, stopped ? Instant.MAX : clock.instant().minus(OUTCOME_LIMIT));
        reportLost(ledger);
        onDisk(() -> ledger.tidy(clock.instant()));
        health = describe(ledger.room());
        flushes.forEach(flush -> flush.written().complete(null));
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
            if (begin.essential() || room.takesChanges(promised + bytes(begin.acts()))) {
                promised += bytes(begin.acts());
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
        if (settings.get().refusesWhenFull()) {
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
            if (intent.begun().isBefore(begunBefore)) {
                List<Act> acts = intent.acts().stream()
                        .map(act -> act.with("begun", intent.begun().toString()))
                        .toList();
                onDisk(() -> ledger.write(acts, List.of(intent.id()), clock.instant()));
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
            Act loss = Acts.own("audit.lost", "journal").with("count", lost - lostReported);
            if (onDisk(() -> ledger.write(List.of(loss), List.of(), clock.instant()))) {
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
