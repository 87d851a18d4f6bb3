package io.corvid.s3.tiered;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.credentials.Sizes;
import io.corvid.credentials.node.OwnRules;
import io.corvid.kafka.tiered.TieredLogs;
import io.corvid.s3.Bucket;
import io.corvid.s3.BucketWatch;
import io.corvid.s3.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tiered storage while it runs: the manager, the work in its background, and its health. */
final class Tiers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Tiers.class);
    private static final Duration ROUND = Duration.ofSeconds(2);

    private final Bucket bucket;
    private final BucketWatch watch;
    private final S3StorageManager manager;
    private final Supplier<Optional<TieredLogs>> logs;
    private final ScheduledExecutorService background =
            Executors.newScheduledThreadPool(3, task -> Threads.daemon("corvid-tiered", task));
    private final Trouble guarding = new Trouble("Guarding " + OwnRules.REMOTE_LOG_METADATA);
    private volatile Optional<TieredLogs.Usage> usage = Optional.empty();

    Tiers(Bucket bucket, Chores chores, long cacheBytes, Supplier<Optional<TieredLogs>> logs) {
        this.bucket = bucket;
        this.logs = logs;
        watch = new BucketWatch(bucket, Keys.ROOT, new Permissions(bucket));
        manager = new S3StorageManager(bucket, watch, chores, cacheBytes, logs);
    }

    RemoteStorageManager start(Supplier<Optional<ClusterAccess>> cluster) {
        watch.start();
        background.scheduleWithFixedDelay(manager::tidy, 0, ROUND.toMillis(), MILLISECONDS);
        background.scheduleWithFixedDelay(this::measure, 0, ROUND.toMillis(), MILLISECONDS);
        background.execute(() -> guardMetadata(cluster));
        return manager;
    }

    /** Whoever could delete that topic, or write to it, could make every remote segment unreadable. */
    private void guardMetadata(Supplier<Optional<ClusterAccess>> cluster) {
        Optional<ClusterAccess> joined = cluster.get();
        try {
            if (joined.isPresent()) {
                joined.get().adoptTopic(OwnRules.REMOTE_LOG_METADATA);
                guarding.clear();
                return;
            }
        } catch (IOException | RuntimeException e) {
            guarding.note(e);
        }
        background.schedule(() -> guardMetadata(cluster), ROUND.toMillis(), MILLISECONDS);
    }

    private void measure() {
        try {
            usage = logs.get().map(TieredLogs::usage);
        } catch (RuntimeException e) {
            LOG.debug("The tiered logs cannot be measured", e);
        }
    }

    Optional<TieredLogs.Usage> usage() {
        return usage;
    }

    Reader.Lookups lookups() {
        return manager.lookups();
    }

    Health health() {
        Health reach = watch.health();
        if (reach.state() == Health.State.STARTING || reach.state() == Health.State.FAILED) {
            return reach;
        }
        String summary = bucket.address(Keys.ROOT) + usage.map(this::figures).orElse("");
        List<String> troubles = reach.state() == Health.State.READY
                ? Stream.concat(manager.troubles().stream(), guarding.sentence().stream())
                        .toList()
                : List.of(reach.detail());
        return troubles.isEmpty()
                ? Health.ready(summary)
                : Health.degraded(summary + ". " + String.join(" ", troubles));
    }

    private String figures(TieredLogs.Usage now) {
        OptionalDouble hits = lookups().hitRate();
        return ": partitions " + now.partitions() + ", local " + Sizes.of(now.localBytes()) + ", remote "
                + Sizes.of(now.remoteBytes()) + ", upload backlog " + Sizes.of(now.backlogBytes()) + " in "
                + now.backlogSegments() + " segments, cache hit rate "
                + (hits.isEmpty() ? "unknown" : Math.round(100 * hits.getAsDouble()) + "%");
    }

    @Override
    public void close() {
        watch.close();
        background.shutdownNow();
        manager.close();
        bucket.close();
    }
}
