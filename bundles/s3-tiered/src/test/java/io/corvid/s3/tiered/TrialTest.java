package io.corvid.s3.tiered;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.s3.BucketException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A bucket that has not passed its trial. */
class TrialTest {
    @Test
    void itGetsNoSegmentLosesNoObjectAndLeavesNoPileOfChores() throws Exception {
        try (Store store = new Store(4, () -> {
            throw new BucketException(BucketException.Kind.DENIED, "it denies s3:GetObject");
        })) {
            store.bucket.put("tiered/old", new byte[0]);
            Chore earlier = new Chore(Chore.Kind.DELETE, "tiered/old");
            store.chores.add(earlier);

            for (int copy = 0; copy < 2; copy++) {
                assertThatThrownBy(() -> store.copy(Store.random(9 << 20))).hasMessage("it denies s3:GetObject");
            }
            store.manager.deleteLogSegmentData(FakeLogs.segment(0, 1));
            store.manager.tidy();

            assertThat(store.bucket.objects).containsOnlyKeys("tiered/old");
            assertThat(Stream.of(Chore.Kind.values()).flatMap(kind -> store.chores.of(kind).stream()))
                    .containsExactly(earlier);
        }
    }

    @Test
    void trialsThatMayNotAbortLeaveOneUploadUntilOneMay() throws Exception {
        MemoryBucket bucket = new MemoryBucket();
        Permissions trial = new Permissions(bucket);
        bucket.kept = key -> !bucket.uploads(key).isEmpty();

        for (int round = 0; round < 3; round++) {
            assertThatThrownBy(trial::run).hasMessage("it is denied");
        }
        assertThat(bucket.unfinished).hasSize(1);

        bucket.kept = key -> false;
        trial.run();
        assertThat(bucket.unfinished).isEmpty();
        assertThat(bucket.objects).isEmpty();
    }
}
