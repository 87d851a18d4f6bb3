package io.corvid.registry.store;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The catalog of one topic: how to bring it up to date, and how to change it. It is thread-safe. */
public final class Store implements Freshness, AutoCloseable {
    private static final Duration RETRY = Duration.ofMillis(250);

    private final Catalog catalog = new Catalog();
    private final SchemaTopic topic;
    private final Follower follower;
    private final Writer writer;
    private final CompletableFuture<Boolean> loaded = new CompletableFuture<>();
    private final ExecutorService rounds = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "corvid-registry-catch-up");
        thread.setDaemon(true);
        return thread;
    });
    private @Nullable CompletableFuture<Boolean> nextRound;
    private volatile long currentAtNanos = System.nanoTime();
    private volatile Optional<Health> trouble = Optional.of(Health.starting("Loading the schemas"));

    public Store(ClusterAccess cluster, String topicName) {
        Replay replay = new Replay(catalog);
        topic = new SchemaTopic(cluster, topicName);
        follower = new Follower(topic, replay);
        writer = new Writer(topic, follower, replay, catalog);
    }

    /** Adopts the topic and reads it to its end, for as long as that takes. */
    public CompletionStage<Boolean> load() {
        catchUp();
        return loaded;
    }

    public Catalog catalog() {
        return catalog;
    }

    /** Why the catalog may be behind, if the last try to catch up failed. */
    public Optional<Health> trouble() {
        return trouble;
    }

    @Override
    public boolean knowsAllUntil(long nanos) {
        return currentAtNanos - nanos > 0;
    }

    /** Calls that overlap share one question to the cluster. */
    @Override
    public synchronized CompletableFuture<Boolean> catchUp() {
        if (nextRound != null) {
            return nextRound;
        }
        CompletableFuture<Boolean> round = new CompletableFuture<>();
        try {
            rounds.execute(() -> run(round));
            nextRound = round;
        } catch (RejectedExecutionException stopped) {
            round.complete(false);
        }
        return round;
    }

    private void run(CompletableFuture<Boolean> round) {
        synchronized (this) {
            nextRound = null;
        }
        long started = System.nanoTime();
        try {
            if (!loaded.isDone()) {
                topic.adopt();
            }
            if (topic.exists()) {
                follower.await(topic.end(), SchemaTopic.STEP);
            }
            currentAtNanos = started;
            trouble = Optional.empty();
            round.complete(true);
            loaded.complete(true);
        } catch (IOException | ExecutionException | TimeoutException | RuntimeException e) {
            fellBehind(e);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } finally {
            round.complete(false);
        }
    }

    /** It keeps trying, so that its health recovers with no request. */
    private void fellBehind(Exception failure) {
        String why = Troubles.describe(topic.partition().topic(), failure);
        if (loaded.isDone()) {
            trouble = Optional.of(Health.degraded(why + " Known schemas are still served."));
        } else {
            trouble = Optional.of(Troubles.lasts(failure) ? Health.failed(why) : Health.starting(why));
        }
        try {
            // The pause holds up later rounds too, so that callers cannot spin on a cluster that refuses at once.
            Thread.sleep(RETRY.toMillis());
            catchUp();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Stores what the rule decides on the whole log. The rule may be asked more than once.
     *
     * @throws Refusal the rule's, or one that says why the topic did not take it
     */
    public <T> Resolution<T> commit(Supplier<Resolution<T>> rule, Deadline deadline) throws InterruptedException {
        return writer.commit(rule, deadline);
    }

    @Override
    public void close() {
        rounds.shutdownNow();
        writer.close();
        follower.close();
        topic.close();
        synchronized (this) {
            if (nextRound != null) {
                nextRound.complete(false);
            }
        }
    }
}
