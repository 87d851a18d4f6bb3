package io.corvid.console.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.console.web.Problem;
import io.corvid.credentials.Latest;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Keeps the census that the lists and the charts come from. It takes one a minute, and more while someone looks. The
 * longer one takes, the less often that is. It is thread-safe.
 */
public final class Observatory implements AutoCloseable {
    private static final Duration UNWATCHED = Duration.ofMinutes(1);
    private static final int UNWATCHED_FACTOR = 100;
    private static final int WATCHED_FACTOR = 5;

    /** A small cluster is shown as it is now, and a large one as it was a moment ago. */
    private static final Duration PATIENCE = Duration.ofMillis(300);

    private static final Duration PATIENCE_WITH_NOTHING = Duration.ofSeconds(20);
    private static final Duration PATIENCE_AFTER_CHANGE = Duration.ofSeconds(3);
    private static final Duration OLDEST_SHOWN = Duration.ofMinutes(10);

    private final Surveyor surveyor;
    private final History history = new History();
    private final Latest<Census> latest = new Latest<>("corvid-console-census", this::take);
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(null, task, "corvid-console-clock", 0, false);
        thread.setDaemon(true);
        return thread;
    });
    private volatile Duration cost = Duration.ZERO;

    public Observatory(Cluster cluster, Readers readers) {
        surveyor = new Surveyor(cluster, readers);
    }

    public void start() {
        clock.scheduleWithFixedDelay(
                () -> renewIfOlderThan(cost.multipliedBy(UNWATCHED_FACTOR), Duration.ZERO),
                UNWATCHED.toSeconds(),
                UNWATCHED.toSeconds(),
                SECONDS);
    }

    private Census take() throws IOException {
        long begun = System.nanoTime();
        Census census = surveyor.take();
        // Waiting for a broker that is down costs nothing, and is when people most want news.
        cost = census.gaps().isEmpty() ? Duration.ofNanos(System.nanoTime() - begun) : cost;
        history.add(census);
        return census;
    }

    private void renewIfOlderThan(Duration age, Duration patience) {
        if (latest.known().filter(known -> known.age().compareTo(age) < 0).isEmpty()) {
            latest.renewed(patience);
        }
    }

    public Census census() {
        boolean usable = latest.known()
                .filter(known -> known.age().compareTo(OLDEST_SHOWN) < 0)
                .isPresent();
        if (!usable) {
            latest.renewed(PATIENCE_WITH_NOTHING);
        } else if (cost.compareTo(PATIENCE) < 0) {
            latest.renewed(PATIENCE);
        } else {
            renewIfOlderThan(cost.multipliedBy(WATCHED_FACTOR), Duration.ZERO);
        }
        return latest.known()
                .orElseThrow(() -> latest.failure()
                        .map(Problem::of)
                        .orElse(Problem.unavailable("The cluster is still being surveyed. Try again.")))
                .value();
    }

    /** Why the census is not current, if the last one has failed. */
    public Optional<String> trouble() {
        return latest.failure().map(failure -> Problem.of(failure).getMessage());
    }

    /** Why a list that is drawn from the census may be wrong. */
    public Optional<String> caveatOf(Census census) {
        return trouble()
                .map(why -> why + " This list is as of "
                        + Instant.ofEpochMilli(census.millis()).truncatedTo(ChronoUnit.SECONDS) + ".")
                .or(() -> census.whole()
                        ? Optional.empty()
                        : Optional.of("Some partitions or groups do not answer, and are not counted here."));
    }

    /** So that the next list shows what the user has just done. */
    public void changed() {
        latest.renewed(PATIENCE_AFTER_CHANGE);
    }

    public History history() {
        return history;
    }

    @Override
    public void close() {
        clock.shutdownNow();
        latest.close();
    }
}
