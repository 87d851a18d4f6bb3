package io.corvid.broker.engine.policy;

import static io.corvid.broker.engine.policy.BatchReaders.CONTENT_AT;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.policy.Verdict;
import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.ByteBufferOutputStream;
import org.apache.kafka.common.utils.Utils;

/**
 * Policies see the records that Kafka's reader does, or the batch is refused.
 *
 * <p>The batch gets its length and checksum here. Its content may be compressed here too, since few changes of
 * compressed bytes get past the codec.
 */
class RecordBatchFuzzTest implements FuzzTarget {
    private static final int CODEC_AT = 22;
    private static final Budget IN_PLACE = new Budget(64 << 10);

    /** A block of Snappy, and a buffer that doubles up to the largest record. */
    private static final Budget INFLATING =
            new Budget((SnappyBlocks.LARGEST_MEGABYTES + 3 * Inspection.LARGEST_RECORD_MEGABYTES) << 20);

    @Override
    public List<Input> seeds() {
        Header[] headers = BatchReaders.HEADER_NAMES.stream()
                .map(name -> new RecordHeader(name, name.isEmpty() ? null : new byte[] {7}))
                .toArray(Header[]::new);
        List<SimpleRecord> records =
                List.of(new SimpleRecord(1, new byte[] {'k'}, new byte[70], headers), new SimpleRecord(1L << 40, null));
        List<Input> seeds = new ArrayList<>();
        for (CompressionType codec : CompressionType.values()) {
            seeds.add(Input.of(Utils.toArray(BatchReaders.batch(codec, records).buffer()), 0));
            seeds.add(Input.of(
                    Utils.toArray(
                            BatchReaders.batch(CompressionType.NONE, records).buffer()),
                    codec.id));
        }
        return seeds;
    }

    @Override
    public void check(Input input) throws Exception {
        CompressionType codec = CompressionType.forId(input.choice(CompressionType.values().length));
        byte[] bytes = input.rest();
        if (bytes.length < CONTENT_AT) {
            checkCutHeader(MemoryRecords.readableRecords(ByteBuffer.wrap(bytes)));
        } else {
            checkSealed(BatchReaders.sealed(
                    codec == CompressionType.NONE ? ByteBuffer.wrap(bytes) : compress(bytes, codec)));
        }
    }

    /** No checksum makes it whole, so it may count as corrupt rather than refused. */
    private static void checkCutHeader(MemoryRecords batch) throws Exception {
        assertThat(inspectWithinBudget(batch)).isNotEqualTo(Finding.ACCEPTED);
    }

    private static void checkSealed(MemoryRecords batch) throws Exception {
        inspectWithinBudget(batch);
        Optional<List<String>> seen = BatchReaders.asPoliciesSeeIt(batch);

        if (seen.isPresent()) {
            assertThat(BatchReaders.asConsumersSeeIt(batch)).isEqualTo(seen);
        } else if (isPlain(batch)) {
            // For a count of zero Kafka reads nothing, and its broker refuses the batch.
            assertThat(BatchReaders.asConsumersSeeIt(batch).orElse(List.of())).isEmpty();
        }
    }

    private static Finding inspectWithinBudget(MemoryRecords batch) throws Exception {
        return (Batches.isCompressed(batch) ? INFLATING : IN_PLACE)
                .spendOn(() -> BatchReaders.inspect(batch, record -> Verdict.ACCEPT));
    }

    /** Of other batches Kafka's reader takes more than policies do, and allocates whatever size they claim. */
    private static boolean isPlain(MemoryRecords batch) {
        return batch.buffer().get(16) == RecordBatch.MAGIC_VALUE_V2 && !Batches.isCompressed(batch);
    }

    private static ByteBuffer compress(byte[] batch, CompressionType codec) throws IOException {
        ByteBufferOutputStream out = new ByteBufferOutputStream(batch.length);
        out.write(batch, 0, CONTENT_AT);
        try (OutputStream content = Compression.of(codec).build().wrapForOutput(out, RecordBatch.MAGIC_VALUE_V2)) {
            content.write(batch, CONTENT_AT, batch.length - CONTENT_AT);
        }
        return out.buffer().flip().put(CODEC_AT, codec.id);
    }
}
