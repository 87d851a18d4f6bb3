package io.corvid.credentials;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The last result of a slow survey, which is made anew only when someone asks. One runs at a time, and those who ask
 * meanwhile share it. It is thread-safe.
 */
public final class Latest<T> implements AutoCloseable {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);

    /** A result, and when its survey began, by {@link System#nanoTime}. */
    public record Dated<T>(T value, long begunNanos) {
        public Duration age() {
            return Duration.ofNanos(System.nanoTime() - begunNanos);
        }
    }

    private final Callable<T> survey;
    private final ExecutorService thread;
    private volatile @Nullable Dated<T> last;
    private volatile @Nullable Exception failure;
    private @Nullable CompletableFuture<?> waiting;

    public Latest(String threadName, Callable<T> survey) {
        this.survey = survey;
        thread = Executors.newSingleThreadExecutor(task -> {
            Thread worker = new Thread(null, task, threadName, 0, false);
            worker.setDaemon(true);
            return worker;
        });
    }

    /** With no new survey. */
    public Optional<Dated<T>> known() {
        return Optional.ofNullable(last);
    }

    /** Why the last survey gave nothing. */
    public Optional<Exception> failure() {
        return Optional.ofNullable(failure);
    }

    /** Waits at most this long for a survey that begins after the call, and returns the newest result that there is. */
    public Optional<Dated<T>> renewed(Duration patience) {
        try {
            next().get(patience.toNanos(), NANOSECONDS);
            return known();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return known();
        } catch (ExecutionException | TimeoutException | RejectedExecutionException e) {
            return known();
        }
    }

    private synchronized CompletableFuture<?> next() {
        if (waiting == null) {
            waiting = CompletableFuture.runAsync(this::run, thread);
        }
        return waiting;
    }

    private void run() {
        synchronized (this) {
            waiting = null;
        }
        long begun = System.nanoTime();
        try {
            last = new Dated<>(survey.call(), begun);
            failure = null;
        } catch (Exception e) {
            failure = e;
        }
    }

    /**
     * It waits a moment for a survey that runs, and does not interrupt it, which would close the files that it reads.
     */
    @Override
    public void close() {
        thread.shutdown();
        try {
            thread.awaitTermination(CLOSE_LIMIT.toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
