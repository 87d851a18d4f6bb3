package io.corvid.api.policy;

import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class PlainRecord implements ProducedRecord {
    private final String topic;
    private final byte @Nullable [] key;
    private final byte @Nullable [] value;
    private final Map<String, byte[]> headers;
    private final Map<String, String> options;
    private final long receivedNanos = System.nanoTime();

    PlainRecord(
            String topic,
            byte @Nullable [] key,
            byte @Nullable [] value,
            Map<String, byte[]> headers,
            Map<String, String> options) {
        this.topic = topic;
        this.key = key;
        this.value = value;
        this.headers = Map.copyOf(headers);
        this.options = Map.copyOf(options);
    }

    @Override
    public String topic() {
        return topic;
    }

    @Override
    public @Nullable ByteBuffer key() {
        return view(key);
    }

    @Override
    public @Nullable ByteBuffer value() {
        return view(value);
    }

    @Override
    public @Nullable ByteBuffer header(String name) {
        return view(headers.get(name));
    }

    @Override
    public Map<String, String> options() {
        return options;
    }

    @Override
    public long receivedNanos() {
        return receivedNanos;
    }

    private static @Nullable ByteBuffer view(byte @Nullable [] bytes) {
        return bytes == null ? null : ByteBuffer.wrap(bytes).asReadOnlyBuffer();
    }
}
