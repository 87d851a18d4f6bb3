package io.corvid.broker.engine.cluster;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.cluster.Watch;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.image.MetadataDelta;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.image.loader.LoaderManifest;
import org.apache.kafka.image.publisher.MetadataPublisher;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the cluster's metadata, and tells those who watch a part of it, never on the engine's own thread. */
public final class MetadataFeed implements MetadataPublisher {
    private static final Logger LOG = LoggerFactory.getLogger(MetadataFeed.class);

    private final CompletableFuture<Void> loaded = new CompletableFuture<>();
    private final Set<Watcher<?>> watchers = ConcurrentHashMap.newKeySet();
    private volatile MetadataImage image = MetadataImage.EMPTY;

    public MetadataImage image() {
        return image;
    }

    /** Completes when the node has caught up with the quorum for the first time. */
    public CompletableFuture<Void> loaded() {
        return loaded;
    }

    @Override
    public String name() {
        return "CorvidMetadataFeed";
    }

    @Override
    public void onMetadataUpdate(MetadataDelta delta, MetadataImage next, LoaderManifest manifest) {
        publish(next);
    }

    public void publish(MetadataImage next) {
        image = next;
        watchers.forEach(Watcher::wake);
        loaded.complete(null);
        synchronized (this) {
            notifyAll();
        }
    }

    /** {@code part} returns the same object for as long as that part of the metadata is unchanged. */
    <T> Watch watch(Function<MetadataImage, T> part, Consumer<T> listener) {
        T first = part.apply(image);
        listener.accept(first);
        Watcher<T> watcher = new Watcher<>(part, listener, first);
        watchers.add(watcher);
        watcher.wake();
        return watcher;
    }

    /** Waits, at most this long, until the metadata is so and the watchers have heard. */
    synchronized void await(Predicate<MetadataImage> condition, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!(condition.test(image) && watchers.stream().allMatch(Watcher::isCurrent))
                && deadline - System.nanoTime() > 0) {
            NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    @Override
    public void close() {
        watchers.forEach(Watcher::close);
    }

    private final class Watcher<T> implements Watch {
        private final Function<MetadataImage, T> part;
        private final Consumer<T> listener;
        private volatile T told;

        /** One call may wait behind the one that runs, and it will see the newest value. */
        private final ExecutorService thread = new ThreadPoolExecutor(
                0,
                1,
                1,
                SECONDS,
                new ArrayBlockingQueue<>(1),
                task -> {
                    Thread worker = new Thread(null, task, "corvid-metadata-watch", 0, false);
                    worker.setDaemon(true);
                    return worker;
                },
                new ThreadPoolExecutor.DiscardPolicy());

        Watcher(Function<MetadataImage, T> part, Consumer<T> listener, T told) {
            this.part = part;
            this.listener = listener;
            this.told = told;
        }

        boolean isCurrent() {
            return part.apply(image) == told;
        }

        void wake() {
            if (!isCurrent()) {
                thread.execute(this::tell);
            }
        }

        private void tell() {
            T value = part.apply(image);
            try {
                if (value != told) {
                    listener.accept(value);
                }
                told = value;
            } catch (RuntimeException | Error e) {
                LOG.warn("A listener to the metadata failed, and is told again", e);
            }
            synchronized (MetadataFeed.this) {
                MetadataFeed.this.notifyAll();
            }
        }

        @Override
        public void close() {
            watchers.remove(this);
            thread.shutdownNow();
        }
    }
}
