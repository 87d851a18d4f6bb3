package io.corvid.connect.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.credentials.Causes;
import java.time.Duration;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a worker running on a thread of its own: one that fails to start, or fails later, is made anew. */
public final class Supervisor<W extends Supervisor.Running> {
    private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
    private static final Duration GLANCE = Duration.ofMillis(250);
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    /** A worker that was started. */
    public interface Running extends AutoCloseable {
        /** Whether it has joined its group. */
        boolean serves();

        /** Why it has ended by itself. */
        Optional<Throwable> failure();

        @Override
        void close();
    }

    private final Callable<W> starter;
    private final Thread thread;
    private final CountDownLatch stopRequest = new CountDownLatch(1);
    private final Object startLock = new Object();
    private boolean starting;
    private volatile @Nullable W current;
    private volatile @Nullable Throwable trouble;

    /** The starter runs under the class path, may block, and is interrupted by {@link #requestStop}. */
    public Supervisor(String name, ClassPath classPath, Callable<W> starter) {
        this.starter = starter;
        thread = new Thread(null, this::run, name, 0, false);
        thread.setContextClassLoader(classPath);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    public Optional<W> current() {
        return Optional.ofNullable(current);
    }

    /** What ended the last worker, until another serves. */
    public Optional<Throwable> trouble() {
        return Optional.ofNullable(trouble);
    }

    private void run() {
        ClassLoader classPath = thread.getContextClassLoader();
        Duration pause = FIRST_PAUSE;
        while (stopRequest.getCount() > 0) {
            thread.setContextClassLoader(classPath);
            boolean served = attempt();
            pause = served ? FIRST_PAUSE : shorter(pause.multipliedBy(2), LONGEST_PAUSE);
            stopsWithin(pause);
        }
    }

    /** Returns whether the worker ever served. */
    private boolean attempt() {
        boolean served = false;
        try (W worker = startInterruptibly()) {
            current = worker;
            while (worker.failure().isEmpty() && !stopsWithin(GLANCE)) {
                if (worker.serves()) {
                    served = true;
                    trouble = null;
                }
            }
            current = null;
            worker.failure().ifPresent(this::report);
        } catch (Exception | LinkageError | ServiceConfigurationError e) {
            current = null;
            report(e);
        }
        return served;
    }

    /** Only a start is interrupted: a worker that stops must be left to commit its offsets. */
    private W startInterruptibly() throws Exception {
        synchronized (startLock) {
            if (stopRequest.getCount() == 0) {
                throw new InterruptedException();
            }
            starting = true;
        }
        try {
            return starter.call();
        } finally {
            synchronized (startLock) {
                starting = false;
                Thread.interrupted();
            }
        }
    }

    private void report(Throwable failure) {
        if (stopRequest.getCount() > 0) {
            trouble = failure;
            LOG.warn("{} has failed, and will be started again: {}", thread.getName(), Causes.of(failure));
            LOG.debug("The failure of {}", thread.getName(), failure);
        }
    }

    private boolean stopsWithin(Duration time) {
        try {
            return stopRequest.await(time.toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            return stopRequest.getCount() == 0;
        }
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }

    public void requestStop() {
        synchronized (startLock) {
            stopRequest.countDown();
            if (starting) {
                thread.interrupt();
            }
        }
    }

    /** A worker whose cluster is gone may take minutes to stop, and is then left to it. */
    public void awaitStop(Duration limit) {
        try {
            thread.join(Math.max(1, limit.toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (thread.isAlive()) {
            LOG.warn("{} is still stopping, in the background", thread.getName());
        }
    }
}
