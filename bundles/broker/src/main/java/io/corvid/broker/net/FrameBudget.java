package io.corvid.broker.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * The memory that the large requests of all connections share. It is thread-safe.
 *
 * <p>When it is spent, frames whose senders have stalled are evicted. If that frees too little, one frame of each size
 * class may overdraw: half-read frames could otherwise wait for each other forever, and an everyday Produce would queue
 * behind huge ones. So the most that is held is the budget, one everyday frame and one of the largest size.
 */
public final class FrameBudget {
    /** A frame must grow by this much within {@link #STALL}, or it may be evicted. */
    static final int PROGRESS_BYTES = 64 << 10;

    static final Duration STALL = Duration.ofSeconds(1);
    static final int LARGEST_EVERYDAY_FRAME = 8 << 20;

    private static final long SWEEP_NANOS = MILLISECONDS.toNanos(20);

    private final long limit;
    private final LongSupplier clock;
    private final Set<Claim> unfinished = new LinkedHashSet<>();
    private final Map<Boolean, Claim> overdrawnByEveryday = new HashMap<>();
    private long held;
    private long nextSweep;

    public FrameBudget(long limit, LongSupplier clock) {
        this.limit = limit;
        this.clock = clock;
        nextSweep = clock.getAsLong();
    }

    public synchronized long held() {
        return held;
    }

    public long available() {
        return Math.max(0, limit - held());
    }

    /** {@code onEviction} is called under the budget's lock, on any thread, and must not block. */
    Claim claim(int frameSize, Runnable onEviction) {
        return new Claim(frameSize <= LARGEST_EVERYDAY_FRAME, onEviction);
    }

    private synchronized boolean take(Claim claim, int bytes) {
        if (claim.released) {
            return false;
        }
        claim.waiting = true;
        if (held + bytes > limit) {
            evictStalled(bytes);
        }
        if (held + bytes > limit && overdrawnByEveryday.computeIfAbsent(claim.everyday, free -> claim) != claim) {
            return false;
        }
        held += bytes;
        claim.bytes += bytes;
        claim.waiting = false;
        claim.progressed();
        unfinished.add(claim);
        return true;
    }

    private void evictStalled(int wanted) {
        long now = clock.getAsLong();
        if (now - nextSweep < 0) {
            return;
        }
        nextSweep = now + SWEEP_NANOS;
        for (Claim claim : List.copyOf(unfinished)) {
            if (held + wanted > limit && !claim.waiting && now - claim.progressNanos > STALL.toNanos()) {
                release(claim);
                claim.onEviction.run();
            }
        }
    }

    private synchronized void finish(Claim claim) {
        unfinished.remove(claim);
    }

    private synchronized void release(Claim claim) {
        claim.released = true;
        held -= claim.bytes;
        claim.bytes = 0;
        unfinished.remove(claim);
        overdrawnByEveryday.remove(claim.everyday, claim);
    }

    /** One frame's share. */
    final class Claim {
        private final boolean everyday;
        private final Runnable onEviction;
        private volatile long progressNanos;
        private long bytes;
        private boolean waiting;
        private boolean released;

        private Claim(boolean everyday, Runnable onEviction) {
            this.everyday = everyday;
            this.onEviction = onEviction;
        }

        /** Asks for more. After a refusal the caller asks again soon, and does not count as stalled meanwhile. */
        boolean take(int more) {
            return FrameBudget.this.take(this, more);
        }

        void progressed() {
            progressNanos = clock.getAsLong();
        }

        /** The frame is whole, and is no longer evicted. */
        void finish() {
            FrameBudget.this.finish(this);
        }

        void release() {
            FrameBudget.this.release(this);
        }
    }
}
