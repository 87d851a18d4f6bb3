package io.corvid.broker.engine.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Crc32C;
import org.apache.kafka.common.utils.Utils;

/** Makes batches, and reads them with our cursor and with Kafka's own reader. */
final class BatchReaders {
    private static final int CRC_AT = 17;
    private static final int LENGTH_AT = 8;
    static final int CONTENT_AT = DefaultRecordBatch.RECORD_BATCH_OVERHEAD;
    static final List<String> HEADER_NAMES = List.of("", "a", "ba", "größe");

    private BatchReaders() {}

    static Finding inspect(MemoryRecords records, RecordPolicy policy) {
        return inspect(records, policy, Duration.ofHours(1));
    }

    static Finding inspect(MemoryRecords records, RecordPolicy policy, Duration left) {
        RecordCursor cursor = new RecordCursor("orders", Map.of(), 0);
        return new Inspection("test", policy, cursor, System.nanoTime() + left.toNanos()).of(records);
    }

    static MemoryRecords batch(CompressionType codec, List<SimpleRecord> records) {
        return MemoryRecords.withRecords(Compression.of(codec).build(), records.toArray(SimpleRecord[]::new));
    }

    /** With the length and the checksum that its bytes have now. */
    static MemoryRecords sealed(ByteBuffer batch) {
        int checked = CRC_AT + Integer.BYTES;
        batch.putInt(LENGTH_AT, batch.limit() - LENGTH_AT - Integer.BYTES);
        batch.putInt(CRC_AT, (int) Crc32C.compute(batch, checked, batch.limit() - checked));
        return MemoryRecords.readableRecords(batch);
    }

    private static String describe(ByteBuffer key, ByteBuffer value, Function<String, ByteBuffer> headers) {
        List<String> parts = new ArrayList<>(List.of(hex(key), hex(value)));
        HEADER_NAMES.forEach(name -> parts.add(hex(headers.apply(name))));
        return parts.toString();
    }

    private static String hex(ByteBuffer bytes) {
        if (bytes == null) {
            return "null";
        }
        byte[] content = new byte[bytes.remaining()];
        bytes.get(content);
        return HexFormat.of().formatHex(content);
    }

    /** Nothing if the batch is refused. The policy uses up the buffers that it is given. */
    static Optional<List<String>> asPoliciesSeeIt(MemoryRecords records) {
        List<String> seen = new ArrayList<>();
        Finding finding = inspect(records, record -> {
            seen.add(describe(record.key(), record.value(), record::header));
            return Verdict.ACCEPT;
        });
        assertThat(finding).isInstanceOfAny(Finding.Accepted.class, Finding.Refused.class);
        return finding instanceof Finding.Accepted ? Optional.of(seen) : Optional.empty();
    }

    static Optional<List<String>> asConsumersSeeIt(MemoryRecords records) {
        List<String> seen = new ArrayList<>();
        try {
            for (Record record : records.records()) {
                Map<String, ByteBuffer> last = new HashMap<>();
                for (Header header : record.headers()) {
                    last.put(header.key(), Utils.wrapNullable(header.value()));
                }
                seen.add(describe(record.key(), record.value(), last::get));
            }
            return Optional.of(seen);
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }
}
