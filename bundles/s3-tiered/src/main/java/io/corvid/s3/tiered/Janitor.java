package io.corvid.s3.tiered;

import static java.util.stream.Collectors.toSet;

import io.corvid.kafka.tiered.TieredLogs;
import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicIdPartition;

/**
 * Does the chores. Kafka itself deletes a topic's segments one by one, on the thread that follows the cluster's
 * metadata, and only if the partition's leader is up, and never tries again. It is for one thread.
 */
final class Janitor {
    /** No copy takes this long, so its broker is gone for good. */
    private static final Duration ABANDONED = Duration.ofDays(1);

    private static final Duration SWEEP = Duration.ofHours(1);
    private static final int BATCH = 1000;

    private interface Step {
        void run() throws IOException;
    }

    private final Bucket bucket;
    private final Chores chores;
    private final Predicate<String> isUploading;
    private Set<String> abandoned = Set.of();
    private Instant nextSweep = Instant.MIN;

    Janitor(Bucket bucket, Chores chores, Predicate<String> isUploading) {
        this.bucket = bucket;
        this.chores = chores;
        this.isUploading = isUploading;
    }

    static Chore watching(TieredLogs logs, TopicIdPartition partition) {
        return new Chore(Chore.Kind.TOPIC, logs.clusterId() + " " + Keys.folderOf(partition));
    }

    /** A chore that is refused keeps no other from being done. An outage ends the round. */
    void tidy(Optional<TieredLogs> logs, Instant now) throws IOException {
        if (logs.isPresent()) {
            noteAbandonedCopies(logs.get());
        }
        List<Step> steps = new ArrayList<>(deletions());
        steps.add(this::abortLeftUploads);
        logs.ifPresent(known ->
                chores.of(Chore.Kind.TOPIC).forEach(chore -> steps.add(() -> emptyIfDeleted(chore, known))));
        steps.add(() -> sweep(now));
        List<BucketException> refusals = new ArrayList<>();
        for (Step step : steps) {
            try {
                step.run();
            } catch (BucketException e) {
                if (BucketException.isOutage(e)) {
                    throw e;
                }
                refusals.add(e);
            }
        }
        if (!refusals.isEmpty()) {
            throw refusals.get(0);
        }
    }

    /** An upload that was called off may still arrive, and must not do so after its deletion. */
    private List<Step> deletions() {
        List<Chore> due = idle(Chore.Kind.DELETE);
        List<Step> steps = new ArrayList<>();
        for (int from = 0; from < due.size(); from += BATCH) {
            List<Chore> batch = due.subList(from, Math.min(due.size(), from + BATCH));
            steps.add(() -> {
                bucket.delete(batch.stream().map(Chore::key).toList());
                for (Chore chore : batch) {
                    chores.done(chore);
                }
            });
        }
        return steps;
    }

    private List<Chore> idle(Chore.Kind kind) {
        return chores.of(kind).stream()
                .filter(chore -> !isUploading.test(chore.key()))
                .toList();
    }

    private void abortLeftUploads() throws IOException {
        List<Chore> due = idle(Chore.Kind.UPLOAD);
        if (due.isEmpty()) {
            return;
        }
        Set<String> keys = due.stream().map(Chore::key).collect(toSet());
        abort(upload -> keys.contains(upload.key()));
        for (Chore chore : due) {
            // A bundle that replaces this one takes up its copy under the same key, at any moment.
            if (!isUploading.test(chore.key())) {
                chores.done(chore);
            }
        }
    }

    private void sweep(Instant now) throws IOException {
        if (now.isAfter(nextSweep)) {
            nextSweep = now.plus(SWEEP);
            abort(upload -> upload.begun().isBefore(now.minus(ABANDONED)));
        }
    }

    /** Kafka goes on listing them, so each is deleted only when it is first seen. */
    private void noteAbandonedCopies(TieredLogs logs) throws IOException {
        Set<String> keys = logs.abandoned().stream().map(Keys::of).collect(toSet());
        for (String key : keys) {
            if (!abandoned.contains(key)) {
                chores.add(new Chore(Chore.Kind.DELETE, key));
            }
        }
        abandoned = keys;
    }

    /** What another cluster has stored from this data directory is none of this one's business. */
    private void emptyIfDeleted(Chore chore, TieredLogs logs) throws IOException {
        String[] clusterAndFolder = chore.key().split(" ", 2);
        String folder = clusterAndFolder[1];
        if (clusterAndFolder[0].equals(logs.clusterId()) && !logs.exists(Keys.topicIdIn(folder))) {
            bucket.list(
                    folder,
                    "",
                    page -> bucket.delete(page.stream().map(Bucket.Item::key).toList()));
            chores.done(chore);
        }
    }

    private void abort(Predicate<Bucket.Upload> isDead) throws IOException {
        for (Bucket.Upload upload : bucket.uploads(Keys.ROOT)) {
            if (isDead.test(upload) && !isUploading.test(upload.key())) {
                bucket.abort(upload);
            }
        }
    }
}
