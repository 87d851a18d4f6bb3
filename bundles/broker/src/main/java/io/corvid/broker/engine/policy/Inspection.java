package io.corvid.broker.engine.policy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.utils.BufferSupplier;
import org.apache.kafka.common.utils.ByteUtils;
import org.jspecify.annotations.Nullable;

/** Shows each record of one partition's batch to one policy. It is used once, and by one thread. */
final class Inspection {
    static final int LARGEST_RECORD_MEGABYTES = 8;
    static final int LARGEST_BATCH_MEGABYTES = 64;

    private static final int MOST_REFUSALS = 100;
    private static final int LONGEST_REASON = 500;
    private static final int RECORDS_BETWEEN_CLOCKS = 16;

    private final String name;
    private final RecordPolicy policy;
    private final RecordCursor record;
    private final long deadlineNanos;
    private final Map<Integer, String> refusals = new LinkedHashMap<>();
    private @Nullable Finding interruption;
    private int index;

    /** The policy does not throw. */
    Inspection(String name, RecordPolicy policy, RecordCursor record, long deadlineNanos) {
        this.name = name;
        this.policy = policy;
        this.record = record;
        this.deadlineNanos = deadlineNanos;
    }

    Finding of(MemoryRecords records) {
        DefaultRecordBatch batch = null;
        try {
            batch = onlyBatchOf(records);
            int count = requireNonNull(batch.countOrNull());
            if (count < 0) {
                throw new IOException("its count of records is negative");
            }
            if (batch.isCompressed()) {
                if (batch.compressionType() == CompressionType.SNAPPY) {
                    SnappyBlocks.check(contentOf(records));
                }
                inflate(batch, count);
            } else {
                walk(contentOf(records), count);
            }
        } catch (IOException e) {
            interruption = unreadable(requireNonNullElse(e.getMessage(), "it ends early"));
        } catch (OutOfMemoryError e) {
            interruption = new Finding.Undecided("The broker is short of memory.");
        } catch (RuntimeException | Error e) { // Snappy reports some damage as an Error.
            interruption = unreadable("it is malformed");
        }
        Finding finding = refusals.isEmpty()
                ? requireNonNullElse(interruption, Finding.ACCEPTED)
                : new Finding.Refused(refusals.values().iterator().next(), refusals);
        // Kafka checks this itself of what it is given.
        return finding instanceof Finding.Refused && batch != null && !batch.isValid()
                ? new Finding.Undecided(Errors.CORRUPT_MESSAGE, "The batch does not match its checksum.")
                : finding;
    }

    private static Finding unreadable(String why) {
        return new Finding.Refused("The batch cannot be read: " + why, Map.of());
    }

    private static ByteBuffer contentOf(MemoryRecords records) {
        return records.buffer()
                .position(DefaultRecordBatch.RECORD_BATCH_OVERHEAD)
                .slice();
    }

    private static DefaultRecordBatch onlyBatchOf(MemoryRecords records) throws IOException {
        if (records.firstBatch() instanceof DefaultRecordBatch batch && batch.sizeInBytes() == records.sizeInBytes()) {
            return batch;
        }
        throw new IOException("a partition takes one whole batch of format 2");
    }

    private void walk(ByteBuffer bytes, int count) throws IOException {
        record.use(bytes);
        while (index < count) {
            int size = ByteUtils.readVarint(bytes);
            int start = bytes.position();
            bytes.position(start + size);
            record.read(start, start + size);
            if (!goesOn()) {
                return;
            }
        }
        if (bytes.hasRemaining()) {
            throw new IOException("it has more records than it says");
        }
    }

    private void inflate(DefaultRecordBatch batch, int count) throws IOException {
        try (InputStream stream = batch.recordInputStream(BufferSupplier.NO_CACHING)) {
            byte[] bytes = new byte[0];
            long total = 0;
            while (index < count) {
                int size = ByteUtils.readVarint(stream);
                total += size;
                if (size > LARGEST_RECORD_MEGABYTES << 20 || total > LARGEST_BATCH_MEGABYTES << 20) {
                    throw new IOException("decompressed, a record may take " + LARGEST_RECORD_MEGABYTES
                            + " MB and a batch " + LARGEST_BATCH_MEGABYTES + " MB");
                }
                if (size > bytes.length) {
                    bytes = new byte[Math.max(size, Math.min(2 * bytes.length, LARGEST_RECORD_MEGABYTES << 20))];
                    record.use(ByteBuffer.wrap(bytes));
                }
                if (stream.readNBytes(bytes, 0, size) < size) {
                    throw new EOFException();
                }
                record.read(0, size);
                if (!goesOn()) {
                    return;
                }
            }
            if (stream.read() >= 0) {
                throw new IOException("it has more records than it says");
            }
        }
    }

    /** Judges the record that has been read. */
    private boolean goesOn() {
        Verdict verdict = policy.check(record);
        if (verdict != Verdict.ACCEPT) {
            switch (verdict.kind()) {
                case REFUSE -> refusals.put(index, words("Record " + index + " breaks the policy " + name, verdict));
                case LATER -> interruption = Finding.Later.after(name, verdict.ready());
                default -> interruption = new Finding.Undecided(words("The policy " + name + " is undecided", verdict));
            }
        }
        index++;
        if (index % RECORDS_BETWEEN_CLOCKS == 0 && System.nanoTime() - deadlineNanos > 0) {
            interruption = new Finding.Undecided("The policy " + name + " took too long. Send smaller batches.");
        }
        return interruption == null && refusals.size() < MOST_REFUSALS;
    }

    private static String words(String what, Verdict verdict) {
        String reason = verdict.reason();
        return what + ": " + (reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) + "..." : reason);
    }
}
