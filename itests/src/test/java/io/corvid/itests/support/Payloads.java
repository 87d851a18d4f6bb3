package io.corvid.itests.support;

import java.nio.ByteBuffer;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Records as a registry's serializers write them, byte by byte. */
public final class Payloads {
    /** An Avro record with one string. */
    public static final String AVRO = "{\"type\":\"record\",\"name\":\"R\",\"namespace\":\"com.shop\","
            + "\"fields\":[{\"name\":\"s\",\"type\":\"string\"}]}";

    /** Such a record whose string is "a". */
    public static final byte[] VALID = {0x02, 'a'};

    /** Its string declares five bytes, and carries one. */
    public static final byte[] CUT_SHORT = {0x0A, 'a'};

    private Payloads() {}

    public static byte[] framed(int id, byte[] payload) {
        return ByteBuffer.allocate(1 + Integer.BYTES + payload.length)
                .put((byte) 0)
                .putInt(id)
                .put(payload)
                .array();
    }

    public static MemoryRecords batch(byte[] key, byte[] value, Header... headers) {
        return MemoryRecords.withRecords(
                Compression.NONE, new SimpleRecord(System.currentTimeMillis(), key, value, headers));
    }

    public static MemoryRecords batch(int id, byte[] payload) {
        return batch(null, framed(id, payload));
    }
}
