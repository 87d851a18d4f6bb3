package io.corvid.fuzzing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * What a parser may spend on one input: a second of its thread's time, and so much of the heap. Work that spends more
 * is done again before it is blamed, since a first run also loads classes.
 *
 * @param bytes all that it allocates, whether it keeps that or not
 */
public record Budget(long bytes) {
    private static final Duration TIME = Duration.ofSeconds(1);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** For a parser that answers every input. */
    public <T> T spendOn(Callable<T> work) throws Exception {
        for (boolean warm = false; ; warm = true) {
            long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
            long nanosBefore = THREADS.getCurrentThreadCpuTime();
            T result = work.call();
            long allocated = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
            long nanos = THREADS.getCurrentThreadCpuTime() - nanosBefore;
            boolean kept = allocated <= bytes && nanos <= TIME.toNanos();
            if (kept || warm) {
                assertTrue(kept, () -> "It took " + allocated + " of " + bytes + " bytes, and " + nanos + " ns");
                return result;
            }
        }
    }

    /** Nothing if the parser throws its refusal. Whatever else it throws is passed on. */
    public <T> Optional<T> unlessRefused(Class<? extends Exception> refusal, Callable<T> work) throws Exception {
        return spendOn(() -> {
            try {
                return Optional.of(work.call());
            } catch (Exception e) {
                if (refusal.isInstance(e)) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }
}
