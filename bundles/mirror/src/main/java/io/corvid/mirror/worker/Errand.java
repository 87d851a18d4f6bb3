package io.corvid.mirror.worker;

import io.corvid.credentials.Causes;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A question that a task keeps asking in the background, one at a time, so that its own thread never waits. */
final class Errand<T> {
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);
    private static final Duration GLANCE = Duration.ofMillis(5);

    private final ExecutorService background;
    private final Duration pause;
    private @Nullable Future<T> running;
    private @Nullable String trouble;
    private long dueNanos = System.nanoTime();

    Errand(ExecutorService background, Duration pause) {
        this.background = background;
        this.pause = pause;
    }

    boolean isDue() {
        return running == null && System.nanoTime() - dueNanos >= 0;
    }

    boolean isRunning() {
        return running != null;
    }

    void start(Callable<T> question) {
        running = background.submit(question);
    }

    /** The answer, once. */
    Optional<T> collect() throws InterruptedException {
        Future<T> done = running;
        if (done == null || !done.isDone()) {
            return Optional.empty();
        }
        running = null;
        try {
            T answer = done.get();
            trouble = null;
            dueNanos = System.nanoTime() + pause.toNanos();
            return Optional.of(answer);
        } catch (ExecutionException e) {
            trouble = e.getCause() instanceof IOException known ? known.getMessage() : Causes.of(e);
            dueNanos = System.nanoTime() + AFTER_FAILURE.toNanos();
            return Optional.empty();
        }
    }

    /** Drops the answer, if it comes in time. */
    void await(long deadlineNanos) throws InterruptedException {
        while (collect().isEmpty() && isRunning() && System.nanoTime() - deadlineNanos < 0) {
            Thread.sleep(GLANCE.toMillis());
        }
    }

    /** Why the last try failed. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }
}
