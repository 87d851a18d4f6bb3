package io.corvid.serde.encrypted;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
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
        Inflater inflater = new Inflater();
        try (InputStream in =
                new InflaterInputStream(new ByteArrayInputStream(bytes, from, bytes.length - from), inflater)) {
            byte[] expanded = in.readNBytes(limit);
            if (in.read() >= 0) {
                throw Unreadable.tooLarge(limit);
            }
            // The stream also ends, with no error, where the data asks for a dictionary.
            if (!inflater.finished()) {
                throw Unreadable.changed();
            }
            byte[] whole = Arrays.copyOf(bytes, from + expanded.length);
            System.arraycopy(expanded, 0, whole, from, expanded.length);
            return whole;
        } catch (IOException e) {
            throw Unreadable.changed();
        } finally {
            inflater.end();
        }
    }
}
