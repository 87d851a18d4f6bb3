package io.corvid.s3.archive.node;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corvid.s3.Threads;
import java.time.Duration;
import java.util.Collection;

/** Work on a thread of its own, which an interrupt ends. */
abstract class Runner {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(12);

    private final Thread thread;

    Runner(String name) {
        thread = Threads.daemon(name, () -> {
            try {
                run();
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            }
        });
    }

    abstract void run() throws InterruptedException;

    final void start() {
        thread.start();
    }

    void requestStop() {
        thread.interrupt();
    }

    /** Stops them side by side. */
    static void stop(Collection<? extends Runner> runners) {
        runners.forEach(Runner::requestStop);
        long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
        try {
            for (Runner runner : runners) {
                NANOSECONDS.timedJoin(runner.thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
