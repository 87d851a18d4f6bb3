package io.corvid.s3.archive.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** Records as bytes, one after the other. Numbers are big-endian, and a length of -1 stands for null. */
final class Items {
    /** A longer field gets its memory as its bytes come, since its length may be wrong. */
    private static final int MOST_ON_TRUST = 1 << 20;

    private static final int GROWTH = 8;

    private final DataInputStream in;
    private long allowance = Envelope.LARGEST_CONTENT;

    private Items(DataInputStream in) {
        this.in = in;
    }

    static void write(List<Item> items, DataOutputStream out) throws IOException {
        for (Item item : items) {
            out.writeLong(item.offset());
            out.writeLong(item.timestamp());
            write(item.key(), out);
            write(item.value(), out);
            out.writeInt(item.headers().size());
            for (Header header : item.headers()) {
                write(header.key().getBytes(UTF_8), out);
                write(header.value(), out);
            }
        }
    }

    private static void write(byte @Nullable [] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes == null ? -1 : bytes.length);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    static List<Item> read(DataInputStream in, long count) throws IOException {
        Items fields = new Items(in);
        List<Item> items = new ArrayList<>();
        while (items.size() < count) {
            items.add(new Item(in.readLong(), in.readLong(), fields.bytes(), fields.bytes(), fields.headers()));
        }
        return items;
    }

    private List<Header> headers() throws IOException {
        int count = in.readInt();
        if (count < 0) {
            throw new IOException("a count of headers is negative");
        }
        List<Header> headers = count == 0 ? List.of() : new ArrayList<>();
        while (headers.size() < count) {
            byte[] name = bytes();
            if (name == null) {
                throw new IOException("a header has no name");
            }
            headers.add(new RecordHeader(new String(name, UTF_8), bytes()));
        }
        return headers;
    }

    private byte @Nullable [] bytes() throws IOException {
        int length = in.readInt();
        allowance -= Integer.BYTES + (long) Math.max(0, length);
        if (allowance < 0) {
            throw new IOException("it is larger than any that Corvid writes");
        }
        if (length < -1) {
            throw new IOException("a length is negative");
        }
        return length == -1 ? null : bytes(length);
    }

    private byte[] bytes(int length) throws IOException {
        byte[] bytes = new byte[Math.min(length, MOST_ON_TRUST)];
        in.readFully(bytes);
        while (bytes.length < length) {
            int filled = bytes.length;
            bytes = Arrays.copyOf(bytes, (int) Math.min(length, (long) GROWTH * filled));
            in.readFully(bytes, filled, bytes.length - filled);
        }
        return bytes;
    }
}
