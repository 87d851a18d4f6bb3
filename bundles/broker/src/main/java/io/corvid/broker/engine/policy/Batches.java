package io.corvid.broker.engine.policy;

import org.apache.kafka.common.record.internal.MemoryRecords;

/** Reads a batch's attributes in place, so that a malformed one is still Kafka's to reject. */
public final class Batches {
    private static final int ATTRIBUTES_LOW_BYTE = 22;
    private static final int CODEC = 0x07;
    private static final int TRANSACTIONAL = 0x10;

    private Batches() {}

    static boolean isCompressed(MemoryRecords records) {
        return has(records, CODEC);
    }

    public static boolean isCompressedOrTransactional(MemoryRecords records) {
        return has(records, CODEC | TRANSACTIONAL);
    }

    private static boolean has(MemoryRecords records, int bits) {
        return records.sizeInBytes() > ATTRIBUTES_LOW_BYTE && (records.buffer().get(ATTRIBUTES_LOW_BYTE) & bits) != 0;
    }
}
