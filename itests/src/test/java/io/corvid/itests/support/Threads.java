package io.corvid.itests.support;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** For tasks that block, of which the common pool would run only as many as there are cores. */
public final class Threads {
    public static final Executor ONE_EACH = task -> new Thread(task).start();

    private Threads() {}

    /** Returns when all have ended, and throws the first one's failure. */
    public static void atOnce(Stream<Runnable> tasks) {
        CompletableFuture.allOf(tasks.map(task -> CompletableFuture.runAsync(task, ONE_EACH))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
