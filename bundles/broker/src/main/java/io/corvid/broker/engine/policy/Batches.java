package io.corvid.broker.engine.policy;

import org.apache.kafka.common.record.internal.MemoryRecords;

/** Reads a batch's header in place, so that a malformed one is still Kafka's to reject. */
public final class Batches {
    private static final int ATTRIBUTES_LOW_BYTE = 22;
    private static final int PRODUCER_AT = 43;
    private static final int EPOCH_AT = 51;
    private static final int SEQUENCE_AT = 53;
    private static final int CODEC = 0x07;
    private static final int TRANSACTIONAL = 0x10;

    private Batches() {}

    static boolean isCompressed(MemoryRecords records) {
        return has(records, CODEC);
    }

    public static boolean isCompressedOrTransactional(MemoryRecords records) {
        return has(records, CODEC | TRANSACTIONAL);
    }

    /** The sequence number of its first record. It is negative if it has none, and then has no producer either. */
    static int sequence(MemoryRecords records) {
        return records.sizeInBytes() >= SEQUENCE_AT + Integer.BYTES
                ? records.buffer().getInt(SEQUENCE_AT)
                : -1;
    }

    /** As many as its header claims. */
    static int count(MemoryRecords records) {
        int at = SEQUENCE_AT + Integer.BYTES;
        return records.sizeInBytes() >= at + Integer.BYTES
                ? Math.max(0, records.buffer().getInt(at))
                : 0;
    }

    static long producer(MemoryRecords records) {
        return records.buffer().getLong(PRODUCER_AT);
    }

    static short epoch(MemoryRecords records) {
        return records.buffer().getShort(EPOCH_AT);
    }

    private static boolean has(MemoryRecords records, int bits) {
        return records.sizeInBytes() > ATTRIBUTES_LOW_BYTE && (records.buffer().get(ATTRIBUTES_LOW_BYTE) & bits) != 0;
    }
}
