package io.corvid.s3.archive.record;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corvid.credentials.Causes;
import io.corvid.s3.Threads;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Log;
import io.corvid.s3.archive.format.Piece;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;

/**
 * Stores drafts, and tries again for as long as it takes. A partition's objects arrive in order, so that a crash leaves
 * no hole. They are compressed in any order. One thread submits them.
 */
final class Uploads implements AutoCloseable {
    private static final int THREADS = 16;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final Archive archive;
    private final ExecutorService packers =
            Threads.pool("corvid-archive-pack", Math.min(4, Runtime.getRuntime().availableProcessors()));
    private final ExecutorService senders = Threads.pool("corvid-archive-upload", THREADS);
    private final Map<Log, CompletableFuture<?>> tails = new ConcurrentHashMap<>();
    private final Map<Log, Long> stored = new ConcurrentHashMap<>();
    private final Map<Log, IOException> failures = new ConcurrentHashMap<>();
    private long weight;
    private int count;

    Uploads(Archive archive) {
        this.archive = archive;
    }

    void submit(Log log, List<Lane.Draft> drafts) {
        for (Lane.Draft draft : drafts) {
            Piece piece = draft.piece();
            long held = draft.weight();
            account(held, 1);
            CompletableFuture<byte[]> packed = CompletableFuture.supplyAsync(
                    () -> piece.isGap()
                            ? Archive.pack(log, piece, draft.reason())
                            : Archive.pack(log, piece, draft.items()),
                    packers);
            CompletableFuture<?> before = tails.getOrDefault(log, packed);
            CompletableFuture<?> sent =
                    packed.thenAcceptBothAsync(before, (bytes, any) -> send(log, piece, bytes), senders);
            tails.put(log, sent);
            sent.whenComplete((nothing, failure) -> {
                if (failure == null) {
                    tails.remove(log, sent);
                    account(-held, -1);
                } else {
                    failures.putIfAbsent(
                            log, new IOException("an object of " + log + " was not made: " + Causes.of(failure)));
                }
            });
        }
    }

    private void send(Log log, Piece piece, byte[] bytes) {
        for (long pause = FIRST_PAUSE.toMillis(); ; pause = Math.min(2 * pause, LONGEST_PAUSE.toMillis())) {
            try {
                archive.put(log, piece, bytes);
                failures.remove(log);
                stored.merge(log, piece.to(), Math::max);
                return;
            } catch (IOException e) {
                failures.put(log, e);
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }

    private synchronized void account(long bytes, int objects) {
        weight += bytes;
        count += objects;
        notifyAll();
    }

    /** Notes what was in the bucket already. */
    void begin(Log log, long offset) {
        stored.put(log, offset);
    }

    long stored(Log log) {
        return stored.getOrDefault(log, 0L);
    }

    /** Waits until at most so much is on its way, or with 0 nothing at all. Returns whether that is so. */
    synchronized boolean await(long most, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (weight > most || (most == 0 && count > 0)) {
            if (deadline - System.nanoTime() <= 0) {
                return false;
            }
            NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return true;
    }

    Optional<IOException> trouble() {
        return failures.values().stream().findAny();
    }

    @Override
    public void close() {
        Threads.stop(packers);
        Threads.stop(senders);
    }
}
