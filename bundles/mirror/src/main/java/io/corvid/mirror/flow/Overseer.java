package io.corvid.mirror.flow;

import io.corvid.credentials.Causes;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.cluster.Surveyor;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.guard.Guardian;
import io.corvid.mirror.position.Standing;
import io.corvid.mirror.position.Survey;
import io.corvid.mirror.worker.FlowWorker;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches a flow. On the node that leads it, it also surveys the source, syncs the guards and revives what failed. */
final class Overseer {
    private static final Logger LOG = LoggerFactory.getLogger(Overseer.class);
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration ORDERS_EVERY = Duration.ofSeconds(1);
    private static final Duration GUARDS_EVERY = Duration.ofSeconds(30);

    private final Route route;
    private final Guardian guardian;
    private final Supplier<Optional<FlowWorker>> worker;
    private final ScheduledExecutorService threads;
    private final Failures failures = new Failures();
    private final Stalls stalls = new Stalls();
    private final FlowMetrics metrics;
    private volatile List<String> found = List.of();
    private volatile @Nullable String trouble;
    private volatile long guardsDue;
    private long roundDue;
    private volatile boolean paused;
    private Optional<Long> restartedAt = Optional.empty();

    Overseer(Route route, Guardian guardian, Supplier<Optional<FlowWorker>> worker, ClassLoader classPath) {
        this.route = route;
        this.guardian = guardian;
        this.worker = worker;
        metrics = new FlowMetrics(route.settings(), () -> worker.get().isPresent() && faults().isEmpty());
        // One for each duty, so that a source that does not answer hides no failure and delays no pause.
        threads = Executors.newScheduledThreadPool(3, work -> {
            Thread thread = new Thread(
                    null, work, "corvid-mirror-overseer-" + route.settings().name(), 0, false);
            thread.setContextClassLoader(classPath);
            thread.setDaemon(true);
            return thread;
        });
    }

    void start() {
        threads.scheduleWithFixedDelay(this::roundIfDue, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
        threads.scheduleWithFixedDelay(this::watchConnectors, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
        threads.scheduleWithFixedDelay(this::followOrders, 0, ORDERS_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }

    List<String> faults() {
        return Stream.of(Stream.ofNullable(trouble), failures.lines().stream(), found.stream())
                .flatMap(lines -> lines)
                .toList();
    }

    boolean isPaused() {
        return paused;
    }

    Optional<FlowMetrics.Figures> figuresIfLeading() {
        return serving()
                .filter(FlowWorker::leads)
                .map(leader -> metrics.figures())
                .filter(figures -> figures.surveyedAt() > 0);
    }

    private Optional<FlowWorker> serving() {
        return worker.get().filter(FlowWorker::serves);
    }

    private void watchConnectors() {
        serving().ifPresent(running -> {
            List<String> due = failures.note(running.failures(), System.currentTimeMillis());
            if (running.leads() && !due.isEmpty()) {
                // A setting or a policy that has changed on the source is the likeliest cause.
                guardsDue = 0;
                due.forEach(running::revive);
            }
        });
    }

    private void roundIfDue() {
        Optional<FlowWorker> running = serving();
        if (running.isEmpty() || System.currentTimeMillis() < roundDue) {
            return;
        }
        try {
            round(running.get());
            trouble = null;
        } catch (IOException | RuntimeException e) {
            String line = Faults.sentence(e instanceof IOException ? String.valueOf(e.getMessage()) : Causes.of(e));
            if (!line.equals(trouble) && !threads.isShutdown()) {
                LOG.warn("{}: {}", route.settings().name(), line);
                LOG.debug("The round of {} failed", route.settings().name(), e);
            }
            trouble = line;
        }
        roundDue = System.currentTimeMillis()
                + route.settings().options().surveyInterval().toMillis();
    }

    private void round(FlowWorker running) throws IOException {
        try {
            Entries entries = route.journal().read();

            if (running.leads()) {
                lead(entries);
            }
        } finally {
            assess(route.journal().read());
        }
    }

    /** Commands leave their wishes in the journal, since any node may be the one that leads. */
    private void followOrders() {
        serving().ifPresent(running -> {
            try {
                obey(route.journal().read(), running);
            } catch (IOException | RuntimeException e) {
                LOG.debug(
                        "The journal of {} cannot be read, as the next round will tell",
                        route.settings().name(),
                        e);
            }
        });
    }

    private void obey(Entries entries, FlowWorker running) {
        paused = entries.get(Shelves.PAUSED).isPresent();
        long asked = entries.get(Shelves.RESTARTED).orElse(0L);
        boolean restarts = restartedAt.filter(known -> known != asked).isPresent();
        restartedAt = Optional.of(asked);
        if (running.leads()) {
            running.holdRecords(paused);
            if (restarts) {
                running.restart();
            }
        }
    }

    private void lead(Entries entries) throws IOException {
        Survey earlier = Shelves.survey(entries);
        Survey survey = new Surveyor(route).take(entries);
        // A task opens a topic once it is in the journal, and a failover needs the rest even if the guards take long.
        Map<String, Survey.Topic> guarded = new HashMap<>(survey.topics());
        guarded.keySet().retainAll(earlier.topics().keySet());
        route.journal().write(Shelves.changesTo(entries, new Survey(survey.head(), guarded, survey.groups())));

        boolean news = guarded.size() < survey.topics().size()
                || !earlier.groups().keySet().containsAll(survey.groups().keySet());
        if (news || System.currentTimeMillis() >= guardsDue) {
            boolean waiting = guardian.sync(survey);
            guardsDue = waiting
                    ? 0
                    : System.currentTimeMillis()
                            + guardsInterval(route.settings()).toMillis();
            route.journal().write(Shelves.changesTo(route.journal().read(), survey));
        }
    }

    private static Duration guardsInterval(FlowSettings flow) {
        return Stream.of(flow.stock().aclsInterval(), flow.stock().settingsInterval())
                .filter(interval -> !interval.isNegative())
                .reduce(GUARDS_EVERY, (one, other) -> one.compareTo(other) < 0 ? one : other);
    }

    private void assess(Entries entries) {
        long now = System.currentTimeMillis();
        Survey survey = Shelves.survey(entries);
        List<Standing.Lag> lags = new Standing(survey, route.trails(entries)).lags(route.settings()::holdsData);
        metrics.show(lags, survey.head().time());
        List<String> known = Faults.in(entries, route.settings(), now);
        found = known.isEmpty() && trouble == null && failures.lines().isEmpty()
                ? stalls.among(paused ? List.of() : lags, now)
                : known;
    }

    void stop() {
        threads.shutdownNow();
        metrics.close();
    }
}
