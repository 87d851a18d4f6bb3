package io.corvid.s3.tiered;

import io.corvid.s3.Bucket;
import io.corvid.s3.Threads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Stores segments. A part is in memory only while one of a few threads sends it. It is thread-safe. */
final class Uploader implements AutoCloseable {
    private static final int THREADS = 6;

    private final Bucket bucket;
    private final Chores chores;
    private final ExecutorService threads = Threads.pool("corvid-tiered-upload", THREADS);
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();

    Uploader(Bucket bucket, Chores chores) {
        this.bucket = bucket;
        this.chores = chores;
    }

    /** The object is there whole, or not at all. */
    void upload(String key, SegmentFiles files) throws IOException {
        if (files.parts() == 1) {
            inParallel(1, number -> () -> {
                // On this thread, since the request goes on for a while after its caller has given up.
                underWay.add(key);
                try {
                    bucket.put(key, files.part(0));
                    return key;
                } finally {
                    underWay.remove(key);
                }
            });
            return;
        }
        underWay.add(key);
        try {
            chores.add(new Chore(Chore.Kind.UPLOAD, key));
            Bucket.Upload upload = bucket.begin(key);
            bucket.complete(
                    upload,
                    inParallel(files.parts(), number -> () -> bucket.putPart(upload, number + 1, files.part(number))));
        } finally {
            underWay.remove(key);
        }
    }

    private List<String> inParallel(int count, IntFunction<Callable<String>> work) throws IOException {
        List<Future<String>> tasks =
                IntStream.range(0, count).mapToObj(work).map(threads::submit).toList();
        try {
            List<String> results = new ArrayList<>();
            for (Future<String> task : tasks) {
                results.add(Threads.await(task));
            }
            return results;
        } finally {
            tasks.forEach(task -> task.cancel(true));
        }
    }

    boolean isUploading(String key) {
        return underWay.contains(key);
    }

    @Override
    public void close() {
        Threads.stop(threads);
    }
}
