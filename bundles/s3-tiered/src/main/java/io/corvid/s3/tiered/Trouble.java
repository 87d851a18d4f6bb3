package io.corvid.s3.tiered;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The last failure of one kind of work, for the status. It is thread-safe. */
final class Trouble {
    private static final Duration REMEMBERED = Duration.ofMinutes(1);

    private record Failure(String message, long nanos) {}

    private final String work;
    private volatile @Nullable Failure last;

    Trouble(String work) {
        this.work = work;
    }

    /** Work that was called off has not failed. */
    void note(Exception failure) {
        if (!(failure instanceof InterruptedIOException)) {
            last = new Failure(String.valueOf(failure.getMessage()), System.nanoTime());
        }
    }

    void clear() {
        last = null;
    }

    Optional<String> sentence() {
        return Optional.ofNullable(last)
                .filter(failure -> System.nanoTime() - failure.nanos() < REMEMBERED.toNanos())
                .map(failure -> work + " failed: " + failure.message() + ".");
    }
}
