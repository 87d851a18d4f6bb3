package io.corvid.s3.tiered;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata.CustomMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteResourceNotFoundException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager.IndexType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentFormatTest {
    /** Format 1, which every later release must read. */
    private static final String HEADER =
            "636f727669642d7365676d656e7420310a000000030000000700000005ffffffff0000000900000006";

    private static final String CHUNK = "6c6f676f66667365747374696d657370726f64756365727365706f63687374a2c096";
    private static final String KEY =
            "tiered/orders/AAAAAAAAAAEAAAAAAAAAAg/7/00000000000000000000-AAAAAAAAAAMAAAAAAAAABA.segment";
    private static final byte[] SAMPLE = HexFormat.of().parseHex(HEADER + CHUNK);

    /** Around the ends of chunks, and anywhere. */
    @Provide
    Arbitrary<List<Integer>> lengths() {
        Arbitrary<Integer> nearAnEnd = Arbitraries.integers()
                .between(0, 2)
                .flatMap(chunks -> Arbitraries.integers().between(-2, 2).map(off -> chunks * Layout.CHUNK + off));
        return Arbitraries.oneOf(nearAnEnd, Arbitraries.integers().between(0, 2 * Layout.CHUNK))
                .map(length -> Math.max(0, length))
                .list()
                .ofSize(6);
    }

    @Property(seed = "1", tries = 100)
    void everySectionAndRangeComesBack(
            @ForAll("lengths") List<Integer> lengths,
            @ForAll boolean hasTransactions,
            @ForAll @IntRange(max = 3 * Layout.CHUNK) int start,
            @ForAll @IntRange(max = 3 * Layout.CHUNK) int more)
            throws Exception {
        List<byte[]> sections = IntStream.range(0, 6)
                .mapToObj(i -> Store.random(lengths.get(i) + (i == 0 ? 1 : 0)))
                .toList();
        try (Store store = new Store(4)) {
            RemoteLogSegmentMetadata segment = store.copy(sections, hasTransactions);

            byte[] log = sections.get(0);
            assertThat(store.log(segment)).isEqualTo(log);
            int from = start % log.length;
            assertThat(store.manager.fetchLogSegment(segment, from, from + more).readAllBytes())
                    .isEqualTo(Arrays.copyOfRange(log, from, Math.min(log.length, from + more + 1)));
            for (IndexType type : IndexType.values()) {
                if (type == IndexType.TRANSACTION && !hasTransactions) {
                    assertThatThrownBy(() -> store.manager.fetchIndex(segment, type))
                            .isInstanceOf(RemoteResourceNotFoundException.class);
                } else {
                    assertThat(store.manager.fetchIndex(segment, type).readAllBytes())
                            .isEqualTo(sections.get(Layout.sectionOf(type)));
                }
            }
        }
    }

    /** The indexes add 35 bytes. */
    @ParameterizedTest
    @ValueSource(ints = {(8 << 20) - 35, (8 << 20) - 34, (16 << 20) + 1})
    void aSegmentComesBackWhereverItsPartsEnd(int length) throws Exception {
        try (Store store = new Store(64)) {
            byte[] log = Store.random(length);
            assertThat(Arrays.mismatch(store.log(store.copy(log)), log)).isEqualTo(-1);
            assertThat(store.bucket.unfinished).isEmpty();
        }
    }

    private static RemoteLogSegmentMetadata described(String header) {
        return Store.finished(
                FakeLogs.segment(0, 3),
                Optional.of(new CustomMetadata(HexFormat.of().parseHex(header))));
    }

    @Test
    void theFirstFormatIsWritten() throws Exception {
        try (Store store = new Store(4)) {
            store.copy(
                    Stream.of("log", "offsets", "times", "", "producers", "epochs")
                            .map(text -> text.getBytes(UTF_8))
                            .toList(),
                    false);
            assertThat(store.bucket.get(KEY)).isEqualTo(SAMPLE);
        }
    }

    @Test
    void theFirstFormatIsReadAndALaterOneRefused() throws Exception {
        try (Store store = new Store(4)) {
            store.bucket.put(KEY, SAMPLE);
            assertThat(store.log(described(HEADER))).asString().isEqualTo("log");
            assertThat(store.manager.fetchIndex(described(HEADER), IndexType.LEADER_EPOCH))
                    .hasContent("epochs");
            assertThatThrownBy(() -> store.log(described(HEADER.replace("20310a", "20320a"))))
                    .hasMessageContaining("by a later release");
        }
    }

    @Test
    void aHeaderWithNoLogOrANegativeLengthIsRefused() {
        assertThat(Layout.parse(new Layout(List.of(Layout.ABSENT, 7, 5, 0, 9, 6)).header()))
                .isEmpty();
        assertThat(Layout.parse(new Layout(List.of(3, 7, -2, 0, 9, 6)).header()))
                .isEmpty();
    }

    @Test
    void anotherSegmentsObjectDoesNotPassForThisOnes() throws Exception {
        try (Store store = new Store(4)) {
            RemoteLogSegmentMetadata first = store.copy(Store.random(100));
            RemoteLogSegmentMetadata second = store.copy(Store.random(100));
            store.bucket.put(Keys.of(second), store.bucket.get(Keys.of(first)));

            assertThatThrownBy(() -> store.log(second)).hasMessageContaining(Keys.of(second) + " is damaged");
        }
    }
}
