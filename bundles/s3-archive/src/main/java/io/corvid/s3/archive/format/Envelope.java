package io.corvid.s3.archive.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import io.corvid.s3.BucketException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * Every object of an archive: the line {@code corvid-archive 1 CHECKSUM}, and one Zstandard frame. The checksum is the
 * CRC-32C of the object's name within its archive and of the frame, so an object in another's place is noticed too.
 */
final class Envelope {
    private static final String FORMAT = "corvid-archive 1 ";
    private static final int LINE = FORMAT.length() + 2 * Integer.BYTES + 1;
    private static final Pattern LATER = Pattern.compile("(?s)corvid-archive ([2-9]|\\d{2,}) .*");
    private static final int LEVEL = 1;

    /** An object ends with the record that fills it, and a broker takes no request of over 100 MB by default. */
    private static final int LARGEST_CONTENT = 512 << 20;

    private Envelope() {}

    static byte[] wrap(String name, byte[] content) {
        byte[] object = new byte[LINE + Math.toIntExact(Zstd.compressBound(content.length))];
        int end = LINE
                + (int) Zstd.compressByteArray(object, LINE, object.length - LINE, content, 0, content.length, LEVEL);
        System.arraycopy(line(name, object, end).getBytes(US_ASCII), 0, object, 0, LINE);
        return Arrays.copyOf(object, end);
    }

    private static String line(String name, byte[] object, int end) {
        CRC32C crc = new CRC32C();
        crc.update(name.getBytes(UTF_8));
        crc.update(object, LINE, end - LINE);
        return FORMAT + HexFormat.of().toHexDigits((int) crc.getValue()) + "\n";
    }

    /** The address is for messages. */
    static byte[] open(String name, byte[] object, String address) throws BucketException {
        String line = new String(object, 0, Math.min(LINE, object.length), ISO_8859_1);
        if (LATER.matcher(line).matches()) {
            throw new BucketException(
                    BucketException.Kind.MISCONFIGURED, address + " was written by a later release. Upgrade this one");
        }
        if (object.length <= LINE || !line.equals(line(name, object, object.length))) {
            throw BucketException.damaged(address, "its checksum is wrong");
        }
        try {
            long length = Zstd.getFrameContentSize(object, LINE, object.length - LINE);
            if (length < 0 || length > LARGEST_CONTENT) {
                throw BucketException.damaged(address, "its content has no length, or one past the limit");
            }
            byte[] content = new byte[(int) length];
            Zstd.decompressByteArray(content, 0, content.length, object, LINE, object.length - LINE);
            return content;
        } catch (ZstdException e) {
            throw BucketException.damaged(address, e.getMessage() + "");
        }
    }
}
