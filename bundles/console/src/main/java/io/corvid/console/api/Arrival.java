package io.corvid.console.api;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.console.web.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The brokers learn of a change a moment after the controller has confirmed it, and the next page should show it. */
interface Arrival {
    Duration LIMIT = Duration.ofSeconds(2);

    boolean hasCome() throws IOException;

    /** The change is made whether or not it is seen in time. */
    static void await(Arrival arrival) {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        try {
            while (!arrival.hasCome() && deadline - System.nanoTime() > 0) {
                LockSupport.parkNanos(MILLISECONDS.toNanos(20));
            }
        } catch (IOException | Problem unseen) {
            return;
        }
    }
}
