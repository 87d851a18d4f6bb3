package io.corvid.connect.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.connect.plugin.PluginBundle;
import io.corvid.connect.plugin.PluginBundles;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops the connectors that use a bundle before it leaves, and starts them on its successor. Others run on. */
final class PluginSwaps implements PluginBundles.Observer {
    private static final Logger LOG = LoggerFactory.getLogger(PluginSwaps.class);

    /** Less than the platform gives a bundle to start or stop. */
    private static final Duration TURN_LIMIT = Duration.ofSeconds(15);

    /** After this, the connectors are started without a successor, so that their status says what they lack. */
    private static final Duration SUCCESSION = Duration.ofSeconds(3);

    /** The worker itself has made something of a bundle's classes, and must be made anew. */
    static final class Outdated extends Exception {
        private static final long serialVersionUID = 1L;

        Outdated(String bundle) {
            super("the worker's file names a plugin of " + bundle + ", which has stopped", null, false, false);
        }
    }

    private final GuardedHerder herder;
    private final Map<String, String> worker;
    private final ScheduledExecutorService timer;
    private final Set<String> suspended = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Outdated outdated;

    PluginSwaps(GuardedHerder herder, Map<String, String> worker, ScheduledExecutorService timer) {
        this.herder = herder;
        this.worker = worker;
        this.timer = timer;
    }

    Optional<Throwable> outdated() {
        return Optional.ofNullable(outdated);
    }

    @Override
    public void arrived(PluginBundle bundle) {
        herder.forgetPlugins();
        await(() -> {
            for (String connector : herder.having(bundle::isNamedIn)) {
                suspended.remove(connector);
                herder.restartHere(connector);
            }
        });
    }

    @Override
    public void leaving(PluginBundle bundle) {
        boolean whole = bundle.isNamedIn(worker);
        await(() -> {
            suspended.addAll(herder.having(bundle::isNamedIn));
            herder.stopHere(herder.having(settings -> whole || bundle.isNamedIn(settings)));
            herder.forgetPlugins();
        });
        if (whole) {
            outdated = new Outdated(bundle.name());
        } else {
            timer.schedule(() -> herder.inTurn(this::resume), SUCCESSION.toMillis(), MILLISECONDS);
        }
    }

    private void resume() {
        suspended.forEach(herder::restartHere);
        suspended.clear();
    }

    /** A herder that is busy for longer does it later, in order. */
    private void await(Runnable action) {
        try {
            herder.inTurn(action).get(TURN_LIMIT.toMillis(), MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("Connect has not yet followed a change of its plugins: {}", e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
