package io.corvid.broker.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Decides for one connection whether a request runs on the event loop, which saves two thread switches, or on the
 * engine's threads, where it can hold up nobody.
 */
final class Placement {
    private static final int CAUGHT_UP_REPLY = 16 << 10;
    private static final long SLOW_NANOS = MILLISECONDS.toNanos(1);
    private static final int SLOW_RUNS = 3;
    private static final long DEMOTION_NANOS = SECONDS.toNanos(1);

    private boolean caughtUp;
    private boolean replicating;
    private int slowRuns;
    private long demotedAt;

    boolean runsHere(Exchange exchange, long now) {
        replicating |= exchange.kind() == Exchange.Kind.REPLICATE;
        if (!exchange.isLight() || (slowRuns >= SLOW_RUNS && now - demotedAt < DEMOTION_NANOS)) {
            return false;
        }
        return switch (exchange.kind()) {
            // A replication loop is no place for a client that only pretended to be a follower.
            case PRODUCE -> !replicating;
            // A reader that is behind may have to wait for the disk.
            case CONSUME, REPLICATE -> caughtUp;
            case OTHER -> false;
        };
    }

    /** Several slow runs in a row mean a slow disk, or a topic that syncs each write, and not a pause of the JVM. */
    void ranHere(long nanos, long now) {
        slowRuns = nanos > SLOW_NANOS ? Math.min(slowRuns + 1, SLOW_RUNS) : 0;
        demotedAt = now;
    }

    void answered(Exchange.Kind kind, long replySize) {
        if (kind == Exchange.Kind.CONSUME || kind == Exchange.Kind.REPLICATE) {
            caughtUp = replySize <= CAUGHT_UP_REPLY;
        }
    }
}
