package io.corvid.registry.store;

import java.time.Duration;

/** When a request must have been answered, by {@link System#nanoTime}. */
public record Deadline(long nanos) {
    public static Deadline in(Duration time) {
        return new Deadline(System.nanoTime() + time.toNanos());
    }

    /** Never negative. */
    public long nanosLeft() {
        return Math.max(0, nanos - System.nanoTime());
    }

    public boolean hasPassed() {
        return nanosLeft() == 0;
    }
}
