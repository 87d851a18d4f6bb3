package io.corvid.s3.archive.format;

import io.corvid.s3.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Asks a bucket several things at a time. */
public final class Parallel {
    private static final int THREADS = 8;

    /** Work on one item. */
    public interface Work<T, R> {
        R on(T item) throws IOException;
    }

    private Parallel() {}

    /** The results are in the items' order. The first failure ends it. */
    public static <T, R> List<R> map(Collection<T> items, Work<T, R> work) throws IOException {
        ExecutorService threads = Threads.pool("corvid-archive-read", THREADS);
        try {
            List<Future<R>> tasks = items.stream()
                    .map(item -> threads.submit(() -> work.on(item)))
                    .toList();
            List<R> results = new ArrayList<>();
            for (Future<R> task : tasks) {
                results.add(Threads.await(task));
            }
            return results;
        } finally {
            Threads.stop(threads);
        }
    }
}
