package io.corvid.s3.tiered;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.s3.Bucket;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JanitorTest {
    private final MemoryBucket bucket = new MemoryBucket();
    private final FakeLogs logs = new FakeLogs();
    private final Set<String> uploading = new HashSet<>();
    private final Path directory;
    private final Chores chores;

    JanitorTest(@TempDir Path directory) throws IOException {
        this.directory = directory;
        chores = new Chores(directory);
    }

    /** As after a restart. */
    private void tidy(Instant now) throws IOException {
        new Janitor(bucket, new Chores(directory), uploading::contains).tidy(Optional.of(logs), now);
    }

    private void tidy() throws IOException {
        tidy(Instant.now());
    }

    private String store(RemoteLogSegmentMetadata segment) {
        bucket.put(Keys.of(segment), new byte[0]);
        return Keys.of(segment);
    }

    @Test
    void deletionsOutlastAnOutageAndARestartAndGoInBatches() throws IOException {
        for (int offset = 0; offset < 1200; offset++) {
            chores.add(new Chore(Chore.Kind.DELETE, store(FakeLogs.segment(offset, 1))));
        }
        String kept = store(FakeLogs.segment(1200, 1));
        bucket.down = true;
        assertThatThrownBy(this::tidy).hasMessage("it is down");

        bucket.down = false;
        tidy();

        assertThat(bucket.objects).containsOnlyKeys(kept);
        assertThat(bucket.deletionSizes).containsExactly(1000, 200);
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aChoreThatIsDeniedKeepsNoOtherFromBeingDone() throws IOException {
        String locked = "tiered/locked/id/0/x.segment";
        bucket.put(locked, new byte[0]);
        bucket.begin(locked);
        bucket.kept = locked::equals;
        chores.add(new Chore(Chore.Kind.DELETE, locked));
        chores.add(new Chore(Chore.Kind.UPLOAD, locked));
        store(FakeLogs.segment(0, 1));
        chores.add(Janitor.watching(logs, FakeLogs.PARTITION));
        logs.topics.clear();

        assertThatThrownBy(this::tidy).hasMessage("it is denied");
        assertThat(bucket.objects).containsOnlyKeys(locked);

        bucket.kept = key -> false;
        tidy();
        assertThat(bucket.objects).isEmpty();
        assertThat(bucket.unfinished).isEmpty();
    }

    @Test
    void whatIsStillBeingUploadedIsLeftUntilThatEnds() throws IOException {
        String key = store(FakeLogs.segment(0, 1));
        bucket.begin(key);
        chores.add(new Chore(Chore.Kind.UPLOAD, key));
        chores.add(new Chore(Chore.Kind.DELETE, key));
        uploading.add(key);
        tidy();
        assertThat(bucket.unfinished).hasSize(1);
        assertThat(bucket.objects).hasSize(1);

        uploading.clear();
        tidy();

        assertThat(bucket.unfinished).isEmpty();
        assertThat(bucket.objects).isEmpty();
    }

    @Test
    void anotherBrokersUploadIsAbortedOnlyAfterADay() throws IOException {
        bucket.begin(Keys.of(FakeLogs.segment(0, 1)));
        Bucket.Upload foreign = bucket.begin("archives/a");
        tidy(Instant.now().plus(Duration.ofHours(23)));
        assertThat(bucket.unfinished).hasSize(2);

        tidy(Instant.now().plus(Duration.ofHours(25)));

        assertThat(bucket.unfinished).containsOnlyKeys(foreign);
    }

    @Test
    void aFolderIsEmptiedOnlyOnceItsOwnClusterHasDeletedTheTopic() throws IOException {
        String key = store(FakeLogs.segment(0, 1));
        String namesake = "tiered/orders/another-id/0/x.segment";
        bucket.put(namesake, new byte[0]);
        chores.add(Janitor.watching(logs, FakeLogs.PARTITION));
        tidy();
        logs.topics.clear();
        logs.clusterId = "another";
        tidy();
        assertThat(bucket.objects).containsKey(key);

        logs.clusterId = "ours";
        tidy();

        assertThat(bucket.objects).containsOnlyKeys(namesake);
    }

    @Test
    void anAbandonedCopyIsDeletedOnce() throws IOException {
        logs.abandoned.add(FakeLogs.segment(0, 1));
        store(FakeLogs.segment(0, 1));
        Janitor janitor = new Janitor(bucket, chores, uploading::contains);

        janitor.tidy(Optional.of(logs), Instant.now());
        janitor.tidy(Optional.of(logs), Instant.now());

        assertThat(bucket.objects).isEmpty();
        assertThat(bucket.deletionSizes).containsExactly(1);
    }

    @Test
    void aChoreOfTheFirstFormatIsReadAndOneThatIsCutShortOrLaterIsNot() {
        assertThat(Chore.parse("1 DELETE tiered/a b\n")).contains(new Chore(Chore.Kind.DELETE, "tiered/a b"));
        assertThat(List.of("", "1 TOPIC ours tiered/", "2 DELETE tiered/a\n", "1 BURN tiered/a\n"))
                .allMatch(text -> Chore.parse(text).isEmpty());
    }
}
