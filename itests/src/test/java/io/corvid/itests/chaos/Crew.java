package io.corvid.itests.chaos;

import io.corvid.itests.support.Unchecked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The load's threads. Each repeats its step until the end, and a failure of one fails the run. */
final class Crew {
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "load");
        thread.setDaemon(true);
        return thread;
    });
    private final List<Future<?>> members = new ArrayList<>();
    private volatile boolean stopping;

    /** A client and what it does again and again. */
    interface Member extends AutoCloseable {
        void step() throws Exception;

        @Override
        default void close() {}
    }

    void add(Duration pause, Member member) {
        members.add(threads.submit(() -> {
            try (member) {
                while (!stopping) {
                    member.step();
                    LockSupport.parkNanos(pause.toNanos());
                }
            }
            return null;
        }));
    }

    void assertWorking() {
        members.stream().filter(Future::isDone).forEach(member -> Unchecked.get(member::get));
    }

    void stop() {
        stopping = true;
        members.forEach(member -> Unchecked.get(() -> member.get(5, TimeUnit.MINUTES)));
    }
}
