package io.corvid.s3.tiered;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.s3.Threads;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.junit.jupiter.api.Test;

class ReaderTest {
    private static final int MB = 1 << 20;

    @Test
    void aReadInOrderFindsAllButItsFirstChunksAskedForEvenAcrossSegments() throws Exception {
        try (Store store = new Store(512)) {
            byte[] log = Store.random(16 * MB);
            for (RemoteLogSegmentMetadata segment : List.of(store.copy(log), store.copy(log))) {
                assertThat(Arrays.mismatch(store.log(segment), log)).isEqualTo(-1);
            }

            assertThat(store.manager.lookups().hitRate()).hasValue(127.0 / 128);
            assertThat(store.bucket.downloads).hasSizeLessThanOrEqualTo(12);
            assertThat(store.bucket.downloads.stream()
                            .mapToLong(MemoryBucket.Range::length)
                            .sum())
                    .isLessThan(32 * MB + Layout.CHUNK);
        }
    }

    @Test
    void aSeekDownloadsLittle() throws Exception {
        try (Store store = new Store(512)) {
            RemoteLogSegmentMetadata segment = store.copy(Store.random(16 * MB));

            assertThat(store.manager.fetchLogSegment(segment, 5 * MB + 1).readNBytes(MB))
                    .hasSize(MB);

            assertThat(store.bucket.downloads)
                    .singleElement()
                    .satisfies(range -> assertThat(range.length()).isLessThan(2 * MB));
        }
    }

    @Test
    void aStreamWhoseChunkHasLeftTheCacheDoesNotServeTheBytesThatTookItsPlace() throws Exception {
        try (Store store = new Store(8)) {
            byte[] log = Store.random(MB);
            InputStream paused = store.manager.fetchLogSegment(store.copy(log), 0);
            assertThat(paused.read()).isEqualTo(Byte.toUnsignedInt(log[0]));

            byte[] other = Store.random(8 * MB);
            assertThat(Arrays.mismatch(store.log(store.copy(other)), other)).isEqualTo(-1);

            assertThat(Arrays.mismatch(paused.readAllBytes(), Arrays.copyOfRange(log, 1, MB)))
                    .isEqualTo(-1);
        }
    }

    @Test
    void readersWhoFightOverASmallCacheEachGetTheirOwnBytes() throws Exception {
        try (Store store = new Store(8)) {
            List<Callable<Integer>> readers = new ArrayList<>();
            for (int number = 0; number < 6; number++) {
                byte[] log = Store.random(4 * MB + number);
                RemoteLogSegmentMetadata segment = store.copy(log);
                readers.addAll(Collections.nCopies(5, () -> Arrays.mismatch(store.log(segment), log)));
            }
            Collections.shuffle(readers, new Random(1));
            ExecutorService threads = Threads.pool("reader", 6);

            for (Future<Integer> mismatch : threads.invokeAll(readers)) {
                assertThat(mismatch.get()).isEqualTo(-1);
            }
            threads.shutdown();
        }
    }

    @Test
    void aFailureIsNotCached() throws Exception {
        try (Store store = new Store(8)) {
            RemoteLogSegmentMetadata segment = store.copy(Store.random(100));
            store.bucket.down = true;
            assertThatThrownBy(() -> store.log(segment)).hasMessage("it is down");
            assertThat(store.manager.troubles()).containsExactly("A read failed: it is down.");

            store.bucket.down = false;

            assertThat(store.log(segment)).isEqualTo(Store.random(100));
            assertThat(store.log(segment)).isEqualTo(Store.random(100));
            assertThat(store.bucket.downloads).hasSize(2);
        }
    }

    @Test
    void theCacheKeepsNoMoreThanItsCapacityAndDropsWhatWasUsedLongestAgo() {
        ChunkCache cache = new ChunkCache(4);
        Uuid segment = new Uuid(1, 1);
        cache.reserve(segment, 0, 4, 0);
        assertThat(cache.find(segment, 0)).isNotNull();

        assertThat(cache.reserve(segment, 4, 6, 0)).hasSize(2);

        assertThat(IntStream.range(0, 6).filter(index -> cache.find(segment, index) != null))
                .containsExactly(0, 3, 4, 5);
    }
}
