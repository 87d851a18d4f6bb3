package io.corvid.s3.tiered;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.s3.tiered.ChunkCache.Chunk;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.apache.kafka.common.TopicIdPartition;

/**
 * Finds chunks, and reads ahead of whoever reads in order. That window doubles as it is used, reaches into the
 * segments that follow, and shrinks with the number of partitions that share the cache. It is thread-safe.
 */
final class Reader {
    /** Enough for a consumer's usual megabyte, wherever that begins. */
    private static final int SHORT_RUN = 5;

    private static final int LONG_RUN = 32;
    private static final int FIRST_WINDOW = 16;
    private static final int WIDEST_WINDOW = 6 * LONG_RUN;
    private static final Duration ACTIVE = Duration.ofSeconds(5);

    /** Kafka has answered the fetch long before. This only frees its thread. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final ChunkCache cache;
    private final Downloader downloader;
    private final Function<Segment, Optional<Segment>> successor;
    private final Map<TopicIdPartition, Long> lastReadNanos = new LinkedHashMap<>(16, 0.75f, true);
    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    Reader(ChunkCache cache, Downloader downloader, Function<Segment, Optional<Segment>> successor) {
        this.cache = cache;
        this.downloader = downloader;
        this.successor = successor;
    }

    /** A hit is a chunk that was there or on its way when it was wanted. */
    record Lookups(long hits, long misses) {
        OptionalDouble hitRate() {
            return hits + misses == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) hits / (hits + misses));
        }
    }

    Lookups lookups() {
        return new Lookups(hits.sum(), misses.sum());
    }

    Slab ofIndexes(Segment segment, int index) throws IOException {
        return await(segment, chunk(segment, index, LONG_RUN, 0));
    }

    Slab ofLog(Segment segment, int index) throws IOException {
        boolean inOrder = index == 0 || cache.find(segment.id(), index - 1) != null;
        Chunk chunk = chunk(segment, index, SHORT_RUN, inOrder ? FIRST_WINDOW : 0);
        int share = cache.capacity() / 2 / readers(segment.metadata().topicIdPartition());
        int window = Math.min(2 * chunk.window(), Math.min(WIDEST_WINDOW, share));
        if (window >= SHORT_RUN && downloader.chunksAhead() < cache.capacity() / 2) {
            readAhead(segment, index + 1, window);
        }
        return await(segment, chunk);
    }

    private Chunk chunk(Segment segment, int index, int run, int window) {
        while (true) {
            Chunk known = cache.find(segment.id(), index);
            if (known != null) {
                hits.increment();
                return known;
            }
            List<Chunk> reserved =
                    cache.reserve(segment.id(), index, Math.min(segment.layout().chunks(), index + run), window);
            if (!reserved.isEmpty()) {
                misses.increment();
                downloader.now(segment, reserved);
                return reserved.get(0);
            }
        }
    }

    private int readers(TopicIdPartition reading) {
        long now = System.nanoTime();
        synchronized (lastReadNanos) {
            lastReadNanos.put(reading, now);
            for (Iterator<Long> oldest = lastReadNanos.values().iterator(); now - oldest.next() > ACTIVE.toNanos(); ) {
                oldest.remove();
            }
            return lastReadNanos.size();
        }
    }

    /** Kafka reads a segment's indexes before its log, and they lie at the object's end. */
    private void readAhead(Segment first, int from, int window) {
        int left = request(first, from, window, window);
        for (Optional<Segment> next = Optional.of(first); left > 0; ) {
            next = next.flatMap(successor);
            if (next.isEmpty()) {
                return;
            }
            Layout layout = next.get().layout();
            if (layout.chunks() > LONG_RUN) {
                request(next.get(), layout.firstIndexChunk(), layout.chunks() - layout.firstIndexChunk(), window);
            }
            left = request(next.get(), 0, left, window);
        }
    }

    /** Asks for what is lacking of so many chunks, in whole runs only. Returns how many lie beyond the object. */
    private int request(Segment segment, int from, int count, int window) {
        int chunks = segment.layout().chunks();
        int run = Math.min(LONG_RUN, window / 2);
        for (int index = from; Math.min(chunks, index + run) <= from + count && index < chunks; index++) {
            if (cache.find(segment.id(), index) == null) {
                downloader.ahead(segment, cache.reserve(segment.id(), index, Math.min(chunks, index + run), window));
            }
        }
        return from + count - chunks;
    }

    private static Slab await(Segment segment, Chunk chunk) throws IOException {
        try {
            return chunk.bytes().get(PATIENCE.toMillis(), MILLISECONDS);
        } catch (TimeoutException e) {
            throw new IOException(Keys.of(segment.metadata()) + " is slow to arrive. Its download goes on", e);
        } catch (ExecutionException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }
}
