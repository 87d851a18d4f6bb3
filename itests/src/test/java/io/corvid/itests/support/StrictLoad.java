package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.protocol.Errors;

/** Repeats requests on connections that are never reopened, with no retries, until one ends otherwise than it must. */
public final class StrictLoad implements AutoCloseable {
    private final List<CompletableFuture<Void>> senders = new ArrayList<>();
    private final List<AtomicLong> counts = new ArrayList<>();
    private final AtomicLong longestNanos = new AtomicLong();
    private volatile boolean stopping;

    /** {@code request} asserts its own outcome. */
    public StrictLoad repeat(Unchecked.Action request, AutoCloseable connection) {
        AtomicLong count = new AtomicLong();
        counts.add(count);
        senders.add(CompletableFuture.runAsync(
                () -> Unchecked.run(() -> {
                    try (connection) {
                        while (!stopping) {
                            long begin = System.nanoTime();
                            request.run();
                            longestNanos.accumulateAndGet(System.nanoTime() - begin, Math::max);
                            count.incrementAndGet();
                            LockSupport.parkNanos(1_000_000); // Leaves the server some CPU.
                        }
                    }
                }),
                task -> new Thread(task, "strict-load").start()));
        return this;
    }

    public StrictLoad writing(Wire wire, String topic, Errors expected) {
        return repeat(() -> assertThat(wire.write(topic)).isEqualTo(expected), wire);
    }

    /** Waits until each has had another request answered that it sent after now. */
    public void awaitProgress() {
        for (int i = 0; i < senders.size(); i++) {
            CompletableFuture<Void> sender = senders.get(i);
            AtomicLong count = counts.get(i);
            long goal = count.get() + 2;
            Poll.eventually().until(() -> sender.isDone() || count.get() >= goal);
            sender.getNow(null);
        }
    }

    /** The longest that a request has taken since this was last asked. */
    public Duration longest() {
        return Duration.ofNanos(longestNanos.getAndSet(0));
    }

    @Override
    public void close() {
        stopping = true;
        senders.forEach(CompletableFuture::join);
    }
}
