package io.corvid.s3;

import io.corvid.api.health.Health;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Tries all that a feature will ask of its bucket, until that works, and from then on whether the bucket answers. */
public final class BucketWatch implements AutoCloseable {
    private static final Duration RETRY = Duration.ofSeconds(3);
    private static final Duration GLANCE = Duration.ofSeconds(15);

    /** Uses each permission that a feature needs. */
    public interface Trial {
        /** Returns what the operator should know, if the feature can work all the same. */
        Optional<String> run() throws IOException;
    }

    private final Bucket bucket;
    private final String folder;
    private final Trial trial;
    private final Thread thread = new Thread(null, this::watch, "corvid-s3-watch", 0, false);
    private final CompletableFuture<Boolean> tried = new CompletableFuture<>();
    private volatile Health health;
    private volatile boolean usable;
    private volatile boolean closed;

    /** {@code folder} is one that the feature may list. */
    public BucketWatch(Bucket bucket, String folder, Trial trial) {
        this.bucket = bucket;
        this.folder = folder;
        this.trial = trial;
        health = Health.starting("Trying " + bucket.address(folder));
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    /** Failed until the trial has once been passed, and at worst degraded afterwards. */
    public Health health() {
        return health;
    }

    /** Whether the trial has been passed, and the bucket has answered since. */
    public boolean isUsable() {
        return usable;
    }

    public boolean hasTried() {
        return tried.isDone();
    }

    /** Waits for the end of the first trial, or of this watch. */
    public void awaitTrial() throws IOException {
        Threads.await(tried);
    }

    private void watch() {
        boolean passed = false;
        try {
            // The SDK may swallow an interrupt.
            while (!closed) {
                try {
                    Optional<String> warning = health.state() == Health.State.READY ? glance() : trial.run();
                    passed = true;
                    usable = true;
                    health = warning.map(Health::degraded).orElseGet(() -> Health.ready(""));
                    tried.complete(true);
                    Thread.sleep(GLANCE.toMillis());
                } catch (IOException | RuntimeException e) {
                    String why = e.getMessage() + ".";
                    health = passed ? Health.degraded(why) : Health.failed(why);
                    usable = passed && !BucketException.isOutage(e);
                    tried.complete(false);
                    Thread.sleep(RETRY.toMillis());
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private Optional<String> glance() throws IOException {
        bucket.folders(folder + "~/");
        return Optional.empty();
    }

    @Override
    public void close() {
        closed = true;
        tried.cancel(false);
        thread.interrupt();
    }
}
