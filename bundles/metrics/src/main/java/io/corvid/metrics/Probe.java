package io.corvid.metrics;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Calls one source on a thread of its own, which those who ask meanwhile share. It never interrupts, since a source
 * may be reading a file of the broker's. It is thread-safe.
 */
final class Probe {
    private static final Logger LOG = LoggerFactory.getLogger(Probe.class);

    private final String bundle;
    private final MetricSource source;
    private final Executor threads;
    private final CompletableFuture<List<Metric>> declared;
    private @Nullable CompletableFuture<Figures> call;
    private long calledNanos;
    private String lastComplaint = "";

    Probe(String bundle, MetricSource source, Executor threads) {
        this.bundle = bundle;
        this.source = source;
        this.threads = threads;
        declared = CompletableFuture.supplyAsync(() -> List.copyOf(source.metrics()), threads);
    }

    String bundle() {
        return bundle;
    }

    /** None until the source has said. */
    List<Metric> metrics() {
        return declared.isCompletedExceptionally() ? List.of() : declared.getNow(List.of());
    }

    void whenDeclared(Runnable action) {
        declared.thenRun(action);
    }

    /** A call that began no longer ago than this will do. */
    synchronized Future<Figures> ask(Duration age) {
        if (call == null || (call.isDone() && System.nanoTime() - calledNanos >= age.toNanos())) {
            calledNanos = System.nanoTime();
            call = declared.thenApplyAsync(this::read, threads);
        }
        return call;
    }

    /** Nothing if the call has failed, or has not ended in time. */
    Optional<Figures> answer(Future<Figures> asked, long deadlineNanos) {
        try {
            return Optional.of(asked.get(deadlineNanos - System.nanoTime(), NANOSECONDS));
        } catch (ExecutionException e) {
            complain(String.valueOf(e.getCause()));
        } catch (TimeoutException e) {
            complain("it does not answer in time");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    private Figures read(List<Metric> metrics) {
        Figures figures = new Figures(metrics);
        source.read(figures);
        return figures;
    }

    private synchronized void complain(String why) {
        if (!why.equals(lastComplaint)) {
            lastComplaint = why;
            LOG.warn("Metrics of {} are left out: {}", bundle, why);
        }
    }
}
