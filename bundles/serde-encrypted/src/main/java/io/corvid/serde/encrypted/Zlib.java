package io.corvid.serde.encrypted;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The compression inside an envelope, which the JDK and every other language have. */
final class Zlib {
    private Zlib() {}

    /** Null if it would not be shorter. */
    static @Nullable ByteBuffer compress(ByteBuffer bytes) {
        Deflater deflater = new Deflater();
        try {
            deflater.setInput(bytes.duplicate());
            deflater.finish();
            ByteBuffer out = ByteBuffer.allocate(bytes.remaining());
            while (!deflater.finished() && out.hasRemaining()) {
                deflater.deflate(out);
            }
            return out.hasRemaining() ? out.flip() : null;
        } finally {
            deflater.end();
        }
    }

    /** Keeps the bytes before {@code from} as they are. */
    static byte[] expand(byte[] bytes, int from, int limit) throws Unreadable {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes, from, bytes.length - from))) {
            byte[] expanded = in.readNBytes(limit);
            if (in.read() >= 0) {
                throw Unreadable.tooLarge(limit);
            }
            byte[] whole = Arrays.copyOf(bytes, from + expanded.length);
            System.arraycopy(expanded, 0, whole, from, expanded.length);
            return whole;
        } catch (IOException e) {
            throw Unreadable.changed();
        }
    }
}
