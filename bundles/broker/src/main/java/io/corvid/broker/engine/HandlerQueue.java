package io.corvid.broker.engine;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import kafka.network.RequestChannel;
import org.apache.kafka.common.internals.FatalExitError;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.KafkaThread;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way from the event loops to the engine. Kafka's request queue blocks when it is full, and a loop must never
 * wait. So a loop adds to it only while it is sure of room, and otherwise leaves the request to a thread that may wait.
 */
final class HandlerQueue implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HandlerQueue.class);

    private final RequestChannel queue;
    private final RequestPath path;
    private final BooleanSupplier isShared;
    private final Set<NettyRequest> outstanding = ConcurrentHashMap.newKeySet();
    private final ExecutorService waiter =
            Executors.newSingleThreadExecutor(task -> KafkaThread.daemon("corvid-request-queue", task));

    /** {@code isShared} says whether Kafka's socket server adds to the queue too, so that no count is sure. */
    HandlerQueue(RequestChannel queue, RequestPath path, BooleanSupplier isShared) {
        this.queue = queue;
        this.path = path;
        this.isShared = isShared;
    }

    /** Does on the caller's thread what a handler thread would, unless the request would have to wait. */
    boolean run(NettyRequest request) {
        request.requestDequeueTimeNanos_$eq(System.nanoTime());
        try {
            return path.handleAtOnce(request);
        } catch (FatalExitError e) {
            Exit.exit(e.statusCode());
            return true;
        }
    }

    void submit(NettyRequest request) {
        outstanding.add(request);
        // The other half is left to the wake-ups that Kafka puts there itself.
        if (!isShared.getAsBoolean() && outstanding.size() <= queue.queueSize() / 2) {
            queue.sendRequest(request);
        } else {
            waiter.execute(() -> enqueue(request));
        }
    }

    private void enqueue(NettyRequest request) {
        try {
            queue.sendRequest(request);
        } catch (Exception e) { // Scala does not declare its InterruptedException.
            LOG.debug("A request was dropped as the broker stopped", e);
        }
    }

    void forget(NettyRequest request) {
        outstanding.remove(request);
    }

    void stopSubmitting() {
        waiter.shutdownNow();
    }

    /** Frees the requests that the engine dropped as it stopped. Their memory is pooled, and would be lost. */
    @Override
    public void close() {
        List.copyOf(outstanding).forEach(NettyRequest::discard);
    }
}
