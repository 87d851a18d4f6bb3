package io.corvid.s3.archive.record;

import java.time.Duration;

/** Says when something is to be done again. It is due at first. */
public final class Timer {
    private long dueNanos = System.nanoTime();

    public boolean isDue() {
        return System.nanoTime() - dueNanos >= 0;
    }

    public void waitFor(Duration time) {
        dueNanos = System.nanoTime() + time.toNanos();
    }

    public void makeDue() {
        waitFor(Duration.ZERO);
    }
}
