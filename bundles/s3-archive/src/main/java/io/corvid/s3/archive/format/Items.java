package io.corvid.s3.archive.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** Records as bytes, one after the other. Numbers are big-endian, and a length of -1 stands for null. */
final class Items {
    private static final int FIXED = 2 * Long.BYTES + 3 * Integer.BYTES;

    private Items() {}

    static byte[] encode(List<Item> items) {
        int size = 0;
        for (Item item : items) {
            size += FIXED + lengthOf(item.key()) + lengthOf(item.value());
            for (Header header : item.headers()) {
                size += 2 * Integer.BYTES + header.key().getBytes(UTF_8).length + lengthOf(header.value());
            }
        }
        ByteBuffer out = ByteBuffer.allocate(size);
        for (Item item : items) {
            out.putLong(item.offset()).putLong(item.timestamp());
            put(out, item.key());
            put(out, item.value());
            out.putInt(item.headers().size());
            for (Header header : item.headers()) {
                put(out, header.key().getBytes(UTF_8));
                put(out, header.value());
            }
        }
        return out.array();
    }

    private static int lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    private static void put(ByteBuffer out, byte @Nullable [] bytes) {
        if (bytes == null) {
            out.putInt(-1);
        } else {
            out.putInt(bytes.length).put(bytes);
        }
    }

    /** Throws a {@link BufferUnderflowException} if they are malformed. */
    static List<Item> decode(byte[] content) {
        ByteBuffer in = ByteBuffer.wrap(content);
        List<Item> items = new ArrayList<>();
        while (in.hasRemaining()) {
            items.add(new Item(in.getLong(), in.getLong(), bytes(in), bytes(in), headers(in)));
        }
        return items;
    }

    private static List<Header> headers(ByteBuffer in) {
        int count = in.getInt();
        List<Header> headers = count == 0 ? List.of() : new ArrayList<>();
        while (headers.size() < count) {
            byte[] name = Optional.ofNullable(bytes(in)).orElseThrow(BufferUnderflowException::new);
            headers.add(new RecordHeader(new String(name, UTF_8), bytes(in)));
        }
        return headers;
    }

    private static byte @Nullable [] bytes(ByteBuffer in) {
        int length = in.getInt();
        if (length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        if (length < 0) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
