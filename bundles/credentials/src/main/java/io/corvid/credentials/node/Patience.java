package io.corvid.credentials.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Asks the node's authorizers, and waits for one that is being replaced. */
public final class Patience {
    /** What to tell the user when it has waited in vain. */
    public static final String IN_VAIN =
            "An authorizer is missing or does not answer. Try again; the node's status says more.";

    /** As long as a Kafka request waits for an authorizer. */
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private static final long PAUSE_MILLIS = 20;

    /** One call of {@link io.corvid.api.access.Permissions}. */
    public interface Question {
        List<Ruling> ask() throws UndecidedException;
    }

    private Patience() {}

    /** Nothing if there was no decision in time. */
    public static Optional<List<Ruling>> decide(Question question) {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        while (deadline - System.nanoTime() > 0 && !Thread.currentThread().isInterrupted()) {
            try {
                return Optional.of(question.ask());
            } catch (UndecidedException e) {
                LockSupport.parkNanos(MILLISECONDS.toNanos(PAUSE_MILLIS));
            }
        }
        return Optional.empty();
    }
}
