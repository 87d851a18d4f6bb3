package io.corvid.broker.engine.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.policy.ProducedRecord;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import org.apache.kafka.common.utils.ByteUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a batch in place, one at a time, and is each of them in turn. Kafka's own reader makes several
 * objects for each record, and one for each of its headers, of which a compressed batch may claim millions.
 */
final class RecordCursor implements ProducedRecord {
    private static final int ABSENT = -1;

    private final String topic;
    private final Map<String, String> options;
    private final long receivedNanos;
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private ByteBuffer keyView = bytes;
    private ByteBuffer valueView = bytes;
    private ByteBuffer headerView = bytes;
    private int keyAt;
    private int keySize;
    private int valueAt;
    private int valueSize;
    private int headerCount;
    private int headersAt;

    RecordCursor(String topic, Map<String, String> options, long receivedNanos) {
        this.topic = topic;
        this.options = options;
        this.receivedNanos = receivedNanos;
    }

    /** Later records are read from here. */
    void use(ByteBuffer source) {
        bytes = source.duplicate();
        keyView = source.asReadOnlyBuffer();
        valueView = source.asReadOnlyBuffer();
        headerView = source.asReadOnlyBuffer();
    }

    /** Becomes the record whose bytes, after its length, are these. Throws if they are not a record. */
    void read(int start, int end) {
        bytes.limit(end).position(start + 1);
        ByteUtils.readVarlong(bytes); // Its timestamp,
        ByteUtils.readVarint(bytes); // and its offset.
        keySize = skipField();
        keyAt = bytes.position() - keySize;
        valueSize = skipField();
        valueAt = bytes.position() - valueSize;
        headerCount = ByteUtils.readVarint(bytes);
        headersAt = bytes.position();
        for (int i = 0; i < headerCount; i++) {
            if (skipField() == ABSENT) {
                throw new IllegalArgumentException("a header has no name");
            }
            skipField();
        }
        if (headerCount < 0 || bytes.hasRemaining()) {
            throw new IllegalArgumentException("a record is not the sum of its parts");
        }
    }

    private int skipField() {
        int size = ByteUtils.readVarint(bytes);
        if (size < 0) {
            return ABSENT;
        }
        bytes.position(bytes.position() + size);
        return size;
    }

    @Override
    public String topic() {
        return topic;
    }

    @Override
    public @Nullable ByteBuffer key() {
        return show(keyView, keyAt, keySize);
    }

    @Override
    public @Nullable ByteBuffer value() {
        return show(valueView, valueAt, valueSize);
    }

    @Override
    public @Nullable ByteBuffer header(String name) {
        if (headerCount == 0) {
            return null;
        }
        byte[] wanted = name.getBytes(UTF_8);
        int at = 0;
        int size = ABSENT;
        bytes.position(headersAt);
        for (int i = 0; i < headerCount; i++) {
            boolean matches = skipField() == wanted.length && endsWith(wanted);
            int length = skipField();
            if (matches) {
                size = length;
                at = bytes.position() - length;
            }
        }
        return show(headerView, at, size);
    }

    private boolean endsWith(byte[] wanted) {
        int start = bytes.position() - wanted.length;
        for (int i = 0; i < wanted.length; i++) {
            if (bytes.get(start + i) != wanted[i]) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable ByteBuffer show(ByteBuffer view, int at, int size) {
        return size == ABSENT
                ? null
                : view.order(ByteOrder.BIG_ENDIAN).limit(at + size).position(at);
    }

    @Override
    public Map<String, String> options() {
        return options;
    }

    @Override
    public long receivedNanos() {
        return receivedNanos;
    }
}
