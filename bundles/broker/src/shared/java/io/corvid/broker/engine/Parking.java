package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import kafka.network.RequestChannel.Request;
import org.apache.kafka.common.utils.KafkaThread;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Requests that wait for an authorizer. There is at most one for each connection. One thread looks after them all, and
 * only while there are any.
 */
final class Parking implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Parking.class);
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final int LOOK_MILLIS = 2;

    private final BooleanSupplier canServe;
    private final Consumer<Request> toHandlers;
    private final Consumer<Request> giveUp;
    private final Additions metrics;
    private final List<Request> parked = new ArrayList<>();
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, task -> KafkaThread.daemon("corvid-parking", task), new ThreadPoolExecutor.DiscardPolicy());
    private boolean looking;
    private long outageNanos;

    /** {@code toHandlers} may block. */
    Parking(BooleanSupplier canServe, Consumer<Request> toHandlers, Consumer<Request> giveUp, Additions metrics) {
        this.metrics = metrics;
        this.canServe = canServe;
        this.toHandlers = toHandlers;
        this.giveUp = giveUp;
        thread.prestartCoreThread();
    }

    void park(Request request) {
        thread.execute(() -> {
            parked.add(request);
            metrics.parked();
            if (!looking) {
                looking = true;
                outageNanos = System.nanoTime();
                look();
            }
        });
    }

    /** Hands back a request that has waited for something else. */
    void resume(Request request) {
        thread.execute(() -> handBack(request));
    }

    private void look() {
        if (canServe.getAsBoolean()) {
            metrics.unparked(parked.size(), false);
            parked.forEach(this::handBack);
            parked.clear();
            looking = false;
            return;
        }
        long now = System.nanoTime();
        boolean lasting = now - outageNanos > LIMIT.toNanos();
        // A broker forwards one request at a time, so in a lasting outage one that waits holds up super users too.
        Map<Boolean, List<Request>> byExpiry = parked.stream()
                .collect(Collectors.partitioningBy(request ->
                        now - request.startTimeNanos() > LIMIT.toNanos() || (lasting && request.isForwarded())));
        parked.clear();
        parked.addAll(requireNonNull(byExpiry.get(false)));
        thread.schedule(this::look, lasting ? 50 * LOOK_MILLIS : LOOK_MILLIS, MILLISECONDS);
        List<Request> expired = requireNonNull(byExpiry.get(true));
        metrics.unparked(expired.size(), true);
        expired.forEach(giveUp);
    }

    private void handBack(Request request) {
        try {
            toHandlers.accept(request);
        } catch (Exception e) { // Scala does not declare its InterruptedException.
            LOG.debug("A request was dropped as the broker stopped", e);
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
