package io.corvid.s3.tiered;

import static java.util.stream.Collectors.toSet;

import io.corvid.kafka.tiered.TieredLogs;
import io.corvid.s3.Bucket;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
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

    void tidy(Optional<TieredLogs> logs, Instant now) throws IOException {
        if (logs.isPresent()) {
            noteAbandonedCopies(logs.get());
        }
        for (Chore chore : chores.of(Chore.Kind.UPLOAD)) {
            // A bundle that replaces this one takes up its copy under the same key, at any moment.
            if (!isUploading.test(chore.key())
                    && abort(chore.key(), upload -> true)
                    && !isUploading.test(chore.key())) {
                chores.done(chore);
            }
        }
        // An upload that was called off may still arrive, and must not do so after its deletion.
        List<Chore> deletions = chores.of(Chore.Kind.DELETE).stream()
                .filter(chore -> !isUploading.test(chore.key()))
                .toList();
        for (int from = 0; from < deletions.size(); from += BATCH) {
            List<Chore> batch = deletions.subList(from, Math.min(deletions.size(), from + BATCH));
            bucket.delete(batch.stream().map(Chore::key).toList());
            for (Chore chore : batch) {
                chores.done(chore);
            }
        }
        if (logs.isPresent()) {
            emptyDeletedTopics(logs.get());
        }
        if (now.isAfter(nextSweep)) {
            abort(Keys.ROOT, upload -> upload.begun().isBefore(now.minus(ABANDONED)));
            nextSweep = now.plus(SWEEP);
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
    private void emptyDeletedTopics(TieredLogs logs) throws IOException {
        for (Chore chore : chores.of(Chore.Kind.TOPIC)) {
            String[] clusterAndFolder = chore.key().split(" ", 2);
            String folder = clusterAndFolder[1];
            if (clusterAndFolder[0].equals(logs.clusterId()) && !logs.exists(Keys.topicIdIn(folder))) {
                bucket.list(
                        folder,
                        "",
                        page -> bucket.delete(
                                page.stream().map(Bucket.Item::key).toList()));
                chores.done(chore);
            }
        }
    }

    /** Returns whether none is left. */
    private boolean abort(String prefix, Predicate<Bucket.Upload> isDead) throws IOException {
        boolean all = true;
        for (Bucket.Upload upload : bucket.uploads(prefix)) {
            if (isDead.test(upload) && !isUploading.test(upload.key())) {
                bucket.abort(upload);
            } else {
                all = false;
            }
        }
        return all;
    }
}
