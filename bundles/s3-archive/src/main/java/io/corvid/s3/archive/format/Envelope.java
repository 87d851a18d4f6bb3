package io.corvid.s3.archive.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.corvid.credentials.Causes;
import io.corvid.s3.BucketException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * Every object of an archive: the line {@code corvid-archive 1 CHECKSUM}, and one Zstandard frame. The checksum is the
 * CRC-32C of the object's name within its archive and of the frame, so an object in another's place is noticed too.
 */
final class Envelope {
    /** An object ends with the record that fills it, and a broker takes no request of over 100 MB by default. */
    static final int LARGEST_CONTENT = 512 << 20;

    private static final String FORMAT = "corvid-archive 1 ";
    private static final int LINE = FORMAT.length() + 2 * Integer.BYTES + 1;
    private static final Pattern LATER = Pattern.compile("(?s)corvid-archive ([2-9]|\\d{2,}) .*");
    private static final int LEVEL = 1;

    /** While Zstandard works on an array the broker's heap cannot be collected, so it gets little at a time. */
    private static final int STEP = 128 << 10;

    /** Writes what an object holds. */
    interface Content {
        void writeTo(DataOutputStream out) throws IOException;
    }

    /** Reads what an object holds. If it throws, the object is damaged. */
    interface Parser<T> {
        T parse(DataInputStream in) throws IOException;
    }

    private Envelope() {}

    static byte[] wrap(String name, byte[] content) {
        return wrap(name, out -> out.write(content));
    }

    static byte[] wrap(String name, Content content) {
        Blocks frame = new Blocks();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(
                new ZstdOutputStreamNoFinalizer(frame, RecyclingBufferPool.INSTANCE, LEVEL), STEP))) {
            content.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] object = frame.joinedAfter(LINE);
        System.arraycopy(line(name, object).getBytes(US_ASCII), 0, object, 0, LINE);
        return object;
    }

    private static String line(String name, byte[] object) {
        CRC32C crc = new CRC32C();
        crc.update(name.getBytes(UTF_8));
        crc.update(object, LINE, object.length - LINE);
        return FORMAT + HexFormat.of().toHexDigits((int) crc.getValue()) + "\n";
    }

    static byte[] open(String name, byte[] object, String address) throws BucketException {
        return open(name, object, address, in -> in.readNBytes(LARGEST_CONTENT));
    }

    /** The address is for messages. */
    static <T> T open(String name, byte[] object, String address, Parser<T> parser) throws BucketException {
        String line = new String(object, 0, Math.min(LINE, object.length), ISO_8859_1);
        if (LATER.matcher(line).matches()) {
            throw new BucketException(
                    BucketException.Kind.MISCONFIGURED, address + " was written by a later release. Upgrade this one");
        }
        if (object.length <= LINE || !line.equals(line(name, object))) {
            throw BucketException.damaged(address, "its checksum is wrong");
        }
        ByteArrayInputStream frame = new ByteArrayInputStream(object, LINE, object.length - LINE);
        try (DataInputStream in = new DataInputStream(
                new BufferedInputStream(new ZstdInputStreamNoFinalizer(frame, RecyclingBufferPool.INSTANCE), STEP))) {
            T content = parser.parse(in);
            if (in.read() >= 0) {
                throw new IOException("it goes on past its end");
            }
            return content;
        } catch (IOException e) {
            throw BucketException.damaged(address, "its content is malformed (" + Causes.of(e) + ")");
        }
    }

    /** An array that doubled as it grew would take up to three times the object. */
    private static final class Blocks extends OutputStream {
        private final List<byte[]> blocks = new ArrayList<>();

        @Override
        public void write(int one) {
            blocks.add(new byte[] {(byte) one});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            blocks.add(Arrays.copyOfRange(bytes, offset, offset + length));
        }

        byte[] joinedAfter(int room) {
            ByteBuffer all = ByteBuffer.allocate(
                    room + blocks.stream().mapToInt(block -> block.length).sum());
            blocks.forEach(all.position(room)::put);
            return all.array();
        }
    }
}
