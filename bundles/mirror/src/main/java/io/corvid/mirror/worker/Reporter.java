package io.corvid.mirror.worker;

import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.position.Trail;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Journal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Keeps a task's trails, and what holds it up, in the journal. It is for the task's thread. */
final class Reporter {
    private static final Duration TRAILS_EVERY = Duration.ofSeconds(1);
    /** Holdups are repeated, so that those of a task that is gone can be told by their age. */
    private static final Duration HOLDUPS_EVERY = Duration.ofSeconds(10);

    private static final Duration LAST_WORDS = Duration.ofSeconds(3);

    private final Journal journal;
    private final String task;
    private final Errand<Map<TopicPartition, Trail>> errand;
    private final Map<TopicPartition, Trail> unwritten = new HashMap<>();
    private @Nullable List<String> written;
    private long writtenAt;

    Reporter(Journal journal, int task, ExecutorService background) {
        this.journal = journal;
        this.task = Integer.toString(task);
        errand = new Errand<>(background, TRAILS_EVERY);
    }

    boolean isDue() throws InterruptedException {
        errand.collect().ifPresent(stored -> stored.forEach(unwritten::remove));
        return errand.isDue();
    }

    void note(Lane lane) {
        lane.news().ifPresent(trail -> unwritten.put(lane.source(), trail));
    }

    void write(List<String> holdups, long now) {
        Map<TopicPartition, Trail> trails = Map.copyOf(unwritten);
        Changes changes = Changes.unconditional();
        trails.forEach((partition, trail) -> changes.put(Shelves.TRAIL, partition.toString(), trail));
        if (!holdups.equals(written)
                || errand.trouble().isPresent()
                || (!holdups.isEmpty() && now - writtenAt > HOLDUPS_EVERY.toMillis())) {
            changes.put(Shelves.HOLDUPS, task, Shelves.Notes.of(now, holdups));
            written = holdups;
            writtenAt = now;
        }
        errand.start(() -> {
            journal.write(changes);
            return trails;
        });
    }

    /** What is not written in time only makes the next task copy, and groups read, some records again. */
    void finish() throws InterruptedException {
        long deadline = System.nanoTime() + LAST_WORDS.toNanos();
        errand.await(deadline);
        if (!errand.isRunning()) {
            write(List.of(), System.currentTimeMillis());
            errand.await(deadline);
        }
    }
}
