package io.corvid.s3.archive.format;

import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** One Kafka record. Nobody changes its bytes. */
@SuppressWarnings("ArrayRecordComponent") // Copies would double the work.
public record Item(long offset, long timestamp, byte @Nullable [] key, byte @Nullable [] value, List<Header> headers) {
    /** About what the objects of a record, or of a header, take in the heap. */
    private static final int OVERHEAD = 96;

    public static Item of(ConsumerRecord<byte[], byte[]> record) {
        return new Item(
                record.offset(),
                record.timestamp(),
                record.key(),
                record.value(),
                List.of(record.headers().toArray()));
    }

    /** About what it takes in memory, which is more than it takes in an object. */
    public long weight() {
        long weight = OVERHEAD + lengthOf(key) + lengthOf(value);
        for (Header header : headers) {
            weight += OVERHEAD + 3L * header.key().length() + lengthOf(header.value());
        }
        return weight;
    }

    private static long lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    /** A record with no timestamp gets one from whoever writes it. */
    public boolean isCopiedBy(Item copy) {
        return (timestamp < 0 || timestamp == copy.timestamp)
                && Arrays.equals(key, copy.key)
                && Arrays.equals(value, copy.value)
                && headers.equals(copy.headers);
    }
}
