package io.corvid.s3.tiered;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import io.corvid.s3.Threads;
import io.corvid.s3.tiered.ChunkCache.Chunk;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** Fills chunks from the bucket, on its own threads, so that a download outlives the fetch that began it. */
final class Downloader implements AutoCloseable {
    private static final int THREADS = 8;

    /** A consumer asks again at once, and Kafka logs each failure with its stack. */
    static final Duration PAUSE = Duration.ofMillis(250);

    private static final Executor AFTER_A_PAUSE =
            CompletableFuture.delayedExecutor(PAUSE.toMillis(), MILLISECONDS, Runnable::run);

    private final Bucket bucket;
    private final ChunkCache cache;
    private final Trouble trouble;
    private final AtomicInteger chunksAhead = new AtomicInteger();

    // Apart, so that a reader who waits never queues behind guesses.
    private final ExecutorService needed = Threads.pool("corvid-tiered-read", THREADS);
    private final ExecutorService ahead = Threads.pool("corvid-tiered-read-ahead", THREADS);

    Downloader(Bucket bucket, ChunkCache cache, Trouble trouble) {
        this.bucket = bucket;
        this.cache = cache;
        this.trouble = trouble;
    }

    /** The chunks follow each other. */
    void now(Segment segment, List<Chunk> run) {
        start(needed, () -> download(segment, run), run);
    }

    void ahead(Segment segment, List<Chunk> run) {
        chunksAhead.addAndGet(run.size());
        Runnable work = () -> {
            try {
                download(segment, run);
            } finally {
                chunksAhead.addAndGet(-run.size());
            }
        };
        start(ahead, work, run);
    }

    /** How many are being read ahead. */
    int chunksAhead() {
        return chunksAhead.get();
    }

    private void start(ExecutorService threads, Runnable work, List<Chunk> run) {
        try {
            if (!run.isEmpty()) {
                threads.execute(work);
            }
        } catch (RejectedExecutionException e) {
            run.forEach(chunk -> cache.fail(chunk, stopped()));
        }
    }

    private void download(Segment segment, List<Chunk> run) {
        String key = Keys.of(segment.metadata());
        Layout layout = segment.layout();
        long from = layout.placeOf(run.get(0).index());
        long to = layout.placeOf(run.get(0).index() + run.size());
        try {
            bucket.get(key, from, (int) (to - from), body -> {
                DataInputStream in = new DataInputStream(body);
                for (Chunk chunk : run) {
                    byte[] bytes = cache.array(layout.lengthOf(chunk.index()));
                    in.readFully(bytes);
                    if (in.readInt() != Layout.checksum(segment.id(), chunk.index(), bytes, 0, bytes.length)) {
                        throw BucketException.damaged(
                                bucket.address(key), "the checksum of its chunk " + chunk.index() + " is wrong");
                    }
                    chunk.bytes().complete(new Slab(bytes));
                }
            });
        } catch (IOException | RuntimeException e) {
            trouble.note(e);
            AFTER_A_PAUSE.execute(() -> run.forEach(chunk -> cache.fail(chunk, e)));
        } catch (OutOfMemoryError e) {
            run.forEach(chunk -> cache.fail(chunk, new IOException(e)));
            throw e;
        }
    }

    private static IOException stopped() {
        return new InterruptedIOException("tiered storage has stopped");
    }

    @Override
    public void close() {
        Threads.stop(needed);
        Threads.stop(ahead);
        cache.failAll(stopped());
    }
}
