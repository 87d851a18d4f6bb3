package io.corvid.broker.engine.policy;

import static io.corvid.broker.engine.policy.BatchReaders.CONTENT_AT;
import static io.corvid.broker.engine.policy.BatchReaders.HEADER_NAMES;
import static io.corvid.broker.engine.policy.BatchReaders.asConsumersSeeIt;
import static io.corvid.broker.engine.policy.BatchReaders.asPoliciesSeeIt;
import static io.corvid.broker.engine.policy.BatchReaders.batch;
import static io.corvid.broker.engine.policy.BatchReaders.inspect;
import static io.corvid.broker.engine.policy.BatchReaders.sealed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.kafka.common.errors.CorruptRecordException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.ByteUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectionTest {
    private static MemoryRecords zeros(CompressionType codec, int count, int size) {
        return batch(codec, Collections.nCopies(count, new SimpleRecord(new byte[size])));
    }

    @Provide
    Arbitrary<List<SimpleRecord>> records() {
        Arbitrary<byte[]> bytes =
                Arbitraries.bytes().array(byte[].class).ofMaxSize(150).injectNull(0.2);
        Arbitrary<Header[]> headers = Combinators.combine(Arbitraries.of(HEADER_NAMES), bytes)
                .<Header>as(RecordHeader::new)
                .array(Header[].class)
                .ofMaxSize(4);
        return Combinators.combine(Arbitraries.longs().greaterOrEqual(0), bytes, bytes, headers)
                .as((time, key, value, each) -> new SimpleRecord(time, key, value, each))
                .list()
                .ofMinSize(1)
                .ofMaxSize(5);
    }

    @Property(seed = "1", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void policiesSeeWhatConsumersWill(@ForAll("records") List<SimpleRecord> records, @ForAll CompressionType codec) {
        MemoryRecords batch = batch(codec, records);

        assertThat(asPoliciesSeeIt(batch)).isPresent().isEqualTo(asConsumersSeeIt(batch));
    }

    @Property(seed = "2", tries = 3000, edgeCases = EdgeCasesMode.NONE)
    void aDamagedBatchIsRefusedOrReadAsKafkaReadsIt(@ForAll("records") List<SimpleRecord> records, @ForAll long seed) {
        Random random = new Random(seed);
        ByteBuffer bytes = batch(CompressionType.NONE, records).buffer();
        for (int left = 1 + random.nextInt(2); left > 0; left--) {
            // Small numbers make lengths that are nearly right. The last byte of the header is the count's.
            bytes.put(random.nextInt(CONTENT_AT - 1, bytes.limit()), (byte) random.nextInt(-2, 12));
        }
        MemoryRecords damaged = sealed(bytes.limit(bytes.limit() - (random.nextInt(10) == 0 ? 1 : 0)));

        // For a count of zero Kafka reads nothing, and its broker refuses the batch.
        assertThat(asPoliciesSeeIt(damaged)).isEqualTo(asConsumersSeeIt(damaged).filter(seen -> !seen.isEmpty()));
    }

    @Property(seed = "3", tries = 500, edgeCases = EdgeCasesMode.NONE)
    void nothingInADamagedCompressedBatchIsHiddenFromPolicies(
            @ForAll("records") List<SimpleRecord> records, @ForAll CompressionType codec, @ForAll long seed) {
        Random random = new Random(seed);
        ByteBuffer bytes = batch(codec, records).buffer();
        MemoryRecords damaged = sealed(bytes.put(random.nextInt(CONTENT_AT, bytes.limit()), (byte) random.nextInt()));

        asPoliciesSeeIt(damaged)
                .ifPresent(seen -> assertThat(asConsumersSeeIt(damaged)).contains(seen));
    }

    @Test
    void aSecondBatchCannotRideAlong() {
        MemoryRecords one = zeros(CompressionType.NONE, 1, 1);
        ByteBuffer two =
                ByteBuffer.allocate(2 * one.sizeInBytes()).put(one.buffer()).put(one.buffer());

        assertThat(asPoliciesSeeIt(MemoryRecords.readableRecords(two.flip()))).isEmpty();
        assertThat(asPoliciesSeeIt(MemoryRecords.EMPTY)).isEmpty();
    }

    @Test
    void aNegativeCountDoesNotPassForNoRecords() {
        ByteBuffer header = zeros(CompressionType.NONE, 1, 1).buffer().limit(CONTENT_AT);
        MemoryRecords batch = sealed(header.putInt(CONTENT_AT - Integer.BYTES, -1));

        assertThat(inspect(batch, record -> Verdict.ACCEPT)).asString().contains("Refused", "is negative");
    }

    @Test
    void damageOnTheWayIsNotBlamedOnTheRecord() {
        ByteBuffer bytes = zeros(CompressionType.NONE, 1, 10).buffer();
        bytes.put(bytes.limit() - 3, (byte) 1);

        assertThat(inspect(MemoryRecords.readableRecords(bytes), record -> Verdict.refuse("no")))
                .isInstanceOfSatisfying(
                        Finding.Undecided.class,
                        found -> assertThat(found.error()).isEqualTo(Errors.CORRUPT_MESSAGE));
    }

    @Test
    void aBatchShorterThanItsHeaderIsCorruptAsItIsToKafka() {
        MemoryRecords batch = sealed(zeros(CompressionType.NONE, 1, 1).buffer().limit(28));

        assertThatThrownBy(batch.firstBatch()::ensureValid).isInstanceOf(CorruptRecordException.class);
        assertThat(inspect(batch, record -> Verdict.ACCEPT))
                .isInstanceOfSatisfying(
                        Finding.Undecided.class,
                        found -> assertThat(found.error()).isEqualTo(Errors.CORRUPT_MESSAGE));
    }

    @Test
    void whatIsDecompressedIsLimited() {
        RecordPolicy any = record -> Verdict.ACCEPT;
        int nearlyTheMost = (8 << 20) - 100;

        assertThat(inspect(zeros(CompressionType.ZSTD, 8, nearlyTheMost), any)).isEqualTo(Finding.ACCEPTED);
        assertThat(inspect(zeros(CompressionType.ZSTD, 9, nearlyTheMost), any))
                .asString()
                .contains("Refused", "a batch 64 MB");
        assertThat(inspect(zeros(CompressionType.ZSTD, 1, 8 << 20), any))
                .asString()
                .contains("Refused", "a record may take 8 MB");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20})
    void aBlockOfSnappyIsNotBelievedAboutItsSize(int framing) {
        ByteBuffer bytes = zeros(CompressionType.SNAPPY, 1, 1000).buffer();
        ByteUtils.writeUnsignedVarint(Integer.MAX_VALUE - 16, bytes.duplicate().position(CONTENT_AT + framing));

        assertThat(inspect(sealed(bytes), record -> Verdict.ACCEPT)).asString().contains("Refused", "16 MB");
    }

    @Test
    void refusalsAreLimitedInNumberAndLength() {
        Finding finding = inspect(zeros(CompressionType.NONE, 500, 1), record -> Verdict.refuse("x".repeat(9000)));

        assertThat(((Finding.Refused) finding).records())
                .hasSize(100)
                .allSatisfy((index, reason) ->
                        assertThat(reason).startsWith("Record " + index).hasSizeLessThan(600));
    }

    @Test
    void aRefusalOutweighsADoubt() {
        Iterator<Verdict> verdicts = List.of(Verdict.ACCEPT, Verdict.refuse("no"), Verdict.undecided("maybe"))
                .iterator();

        assertThat(inspect(zeros(CompressionType.NONE, 9, 1), record -> verdicts.next()))
                .isInstanceOfSatisfying(
                        Finding.Refused.class,
                        found -> assertThat(found.records()).containsOnlyKeys(1));
    }

    @Test
    void pastItsDeadlineABatchIsUndecided() {
        assertThat(inspect(zeros(CompressionType.NONE, 50, 1), record -> Verdict.ACCEPT, Duration.ofSeconds(-1)))
                .isInstanceOf(Finding.Undecided.class);
    }
}
