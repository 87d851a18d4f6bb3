package io.corvid.broker.engine.policy;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One policy's service. What it throws refuses the record, and a stranger's runs on threads of its own. */
final class Enforcer implements RecordPolicy, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Enforcer.class);
    private static final Duration BATCH_LIMIT = Duration.ofSeconds(5);
    private static final Duration BETWEEN_LOGS = Duration.ofMinutes(1);
    private static final Duration DRAIN_LIMIT = Duration.ofMillis(1500);
    private static final int THREADS = 8;

    private final String name;
    private final RecordPolicy policy;
    private final boolean builtIn;
    private final ThreadPoolExecutor threads;
    private final AtomicLong faults = new AtomicLong();
    private final AtomicLong timeouts = new AtomicLong();
    private final AtomicBoolean hung = new AtomicBoolean();
    private volatile long nextLogNanos = System.nanoTime();
    private volatile boolean closed;

    Enforcer(String name, RecordPolicy policy, boolean builtIn) {
        this.name = name;
        this.policy = policy;
        this.builtIn = builtIn;
        threads = new ThreadPoolExecutor(THREADS, THREADS, 10, SECONDS, new LinkedBlockingQueue<>(), task -> {
            Thread thread = new Thread(null, task, "corvid-policy-" + name, 0, false);
            thread.setContextClassLoader(policy.getClass().getClassLoader());
            thread.setDaemon(true);
            return thread;
        });
        threads.allowCoreThreadTimeOut(true);
    }

    String name() {
        return name;
    }

    boolean isBuiltIn() {
        return builtIn;
    }

    @Override
    public Verdict check(ProducedRecord record) {
        try {
            return requireNonNull(policy.check(record), "no verdict");
        } catch (Exception | Error e) {
            if (closed || Thread.currentThread().isInterrupted()) {
                return Verdict.undecided("it was stopped");
            }
            faults.incrementAndGet();
            if (System.nanoTime() - nextLogNanos >= 0) {
                nextLogNanos = System.nanoTime() + BETWEEN_LOGS.toNanos();
                LOG.warn("The record policy {} threw, so the batch is refused", name, e);
            }
            // The message may quote the record.
            return Verdict.refuse("it threw " + e.getClass().getName());
        }
    }

    /** Runs the inspection on one of the policy's threads. The future completes in time, also if the policy hangs. */
    CompletableFuture<Finding> submit(Supplier<Finding> inspection) {
        CompletableFuture<Finding> finding = new CompletableFuture<>();
        FutureTask<Boolean> call = new FutureTask<>(() -> finding.complete(inspection.get()));
        try {
            threads.execute(call);
        } catch (RejectedExecutionException replaced) {
            return CompletableFuture.completedFuture(new Finding.Undecided("The policy " + name + " has stopped."));
        }
        return finding.orTimeout(BATCH_LIMIT.toMillis(), MILLISECONDS).handle((found, late) -> {
            hung.set(late != null);
            if (late == null) {
                return found;
            }
            call.cancel(true);
            threads.remove(call);
            timeouts.incrementAndGet();
            return new Finding.Undecided(
                    "The policy " + name + " did not answer in " + BATCH_LIMIT.toSeconds() + " s.");
        });
    }

    /** What needs attention, if anything does. */
    Stream<String> warnings() {
        return Stream.of(
                        hung.get() ? "The record policy " + name + " hangs, and its topics take no records." : "",
                        timeouts.get() == 0 ? "" : "Batches for which " + name + " took too long: " + timeouts + ".",
                        faults.get() == 0 ? "" : "Records refused because " + name + " threw: " + faults + ".")
                .filter(warning -> !warning.isEmpty());
    }

    /** Returns, and so lets the policy be deactivated, when the batches that it was given have been inspected. */
    @Override
    public void close() {
        closed = true;
        threads.shutdown();
        try {
            if (!threads.awaitTermination(DRAIN_LIMIT.toMillis(), MILLISECONDS)) {
                threads.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
