package io.corvid.serde.encrypted.internal;

import java.nio.ByteBuffer;
import java.util.function.ToIntFunction;
import java.util.zip.CRC32;

/**
 * Where an envelope's fields are, as indexes into the bytes that hold it. docs/encryption.md has the layout:
 *
 * <pre>
 * [schema prefix] magic version flags length checksum K H | schema header (H) | key block (K) | nonce | ciphertext, tag
 * </pre>
 *
 * <p>The checksum is no defence. It lets a reader tell a changed byte from a missing key or a lost end, which the
 * cipher's tag cannot.
 *
 * @param start where the schema's prefix begins, if there is one
 * @param magicAt where that prefix ends
 */
public record Envelope(int start, int magicAt, int keysAt, int nonceAt, int end, boolean compressed)
        implements Reading {
    public static final int NONCE_BYTES = 12;
    public static final int TAG_BYTES = 16;
    public static final int LONGEST_SCHEMA_HEADER = 255;

    /** No text in UTF-8 has its first byte, nor does a schema's prefix begin with it. */
    private static final int MAGIC = 0xC0525645;

    private static final byte VERSION = 1;
    private static final byte COMPRESSED = 1;

    private static final int VERSION_AT = 4;
    private static final int FLAGS_AT = 5;
    private static final int LENGTH_AT = 6;
    private static final int CHECKSUM_AT = 10;
    private static final int KEYS_LENGTH_AT = 14;
    private static final int HEADER_LENGTH_AT = 16;
    private static final int FIXED_BYTES = 17;

    private static final int ID_PREFIX = 5;
    private static final int GUID_PREFIX = 17;
    private static final int[] PREFIXES = {0, ID_PREFIX, GUID_PREFIX};

    /** Lays out a new one, at the start of an array. */
    public static Envelope of(int prefix, int schemaHeader, int keyBlock, int plaintext, boolean compressed) {
        int keysAt = prefix + FIXED_BYTES + schemaHeader;
        int nonceAt = keysAt + keyBlock;
        return new Envelope(
                0, prefix, keysAt, nonceAt, Math.addExact(nonceAt + NONCE_BYTES + TAG_BYTES, plaintext), compressed);
    }

    public int schemaHeaderAt() {
        return magicAt + FIXED_BYTES;
    }

    public int ciphertextAt() {
        return nonceAt + NONCE_BYTES;
    }

    /**
     * Whether the cipher authenticates all before the key block. With no schema and no flag those bytes follow from the
     * rest and are checked exactly, and leaving them out saves a tenth of a small record's time.
     */
    public boolean hasAssociatedData() {
        return compressed || showsSchema();
    }

    /** Whether it decides what the record's header may say of the schema. A key that shows none leaves that open. */
    public boolean governsSchemaHeader(Part part) {
        return part == Part.VALUE || showsSchema();
    }

    private boolean showsSchema() {
        return keysAt - start > FIXED_BYTES;
    }

    /** Writes the fields from the magic to H. The checksum is {@link #checksumOf} the key block. */
    public void writeFixedFields(ByteBuffer out, int checksum) {
        int length = end - magicAt;
        out.putInt(magicAt, MAGIC)
                .put(magicAt + VERSION_AT, VERSION)
                .put(magicAt + FLAGS_AT, compressed ? COMPRESSED : 0)
                .putInt(magicAt + LENGTH_AT, length)
                .putInt(magicAt + CHECKSUM_AT, checksum ^ length)
                .putShort(magicAt + KEYS_LENGTH_AT, (short) (nonceAt - keysAt))
                .put(magicAt + HEADER_LENGTH_AT, (byte) (keysAt - schemaHeaderAt()));
    }

    public static int checksumOf(ByteBuffer keyBlock) {
        CRC32 crc = new CRC32();
        crc.update(VERSION);
        crc.update(keyBlock);
        return (int) crc.getValue();
    }

    /** The envelope's copy of the header that names its schema; empty if it was written with none. */
    public ByteBuffer schemaHeaderIn(ByteBuffer bytes) {
        return bytes.slice(schemaHeaderAt(), keysAt - schemaHeaderAt());
    }

    /** The length of the registries' standard prefix that the bytes begin with, or 0. */
    public static int schemaPrefixIn(ByteBuffer bytes) {
        int first = bytes.hasRemaining() ? bytes.get(bytes.position()) : -1;
        int length = switch (first) {
            case 0 -> ID_PREFIX;
            case 1 -> GUID_PREFIX;
            default -> 0;
        };
        return bytes.remaining() < length ? 0 : length;
    }

    /** Reads from the buffer's position to its limit, and moves neither. */
    public static Reading read(ByteBuffer bytes) {
        return read(bytes, Envelope::checksumOf);
    }

    /** For a reader that has a quicker way to the {@link #checksumOf} a key block. */
    public static Reading read(ByteBuffer bytes, ToIntFunction<ByteBuffer> checksums) {
        int at = bytes.position() + schemaPrefixIn(bytes);
        int size = bytes.limit() - at;
        if (size < Integer.BYTES || bytes.getInt(at) != MAGIC) {
            return withoutMagic(bytes);
        }
        if (size <= VERSION_AT) {
            return Flaw.TRUNCATED;
        }
        boolean whole = checksumFits(bytes, at, checksums);
        if (bytes.get(at + VERSION_AT) != VERSION) {
            return whole ? Flaw.CHANGED : Flaw.LATER_VERSION;
        }
        if (!whole) {
            return size < FIXED_BYTES || bytes.getInt(at + LENGTH_AT) > size ? Flaw.TRUNCATED : Flaw.CHANGED;
        }
        byte flags = bytes.get(at + FLAGS_AT);
        if (bytes.getInt(at + LENGTH_AT) != size || (flags & ~COMPRESSED) != 0) {
            return Flaw.CHANGED;
        }
        int keysAt = keysAt(bytes, at);
        return new Envelope(
                bytes.position(), at, keysAt, keysAt + keysLength(bytes, at), bytes.limit(), flags == COMPRESSED);
    }

    /** An envelope whose first bytes were hit must not pass for plaintext, which a migrating reader would hand on. */
    private static Flaw withoutMagic(ByteBuffer bytes) {
        for (int prefix : PREFIXES) {
            int size = bytes.remaining() - prefix;
            int at = bytes.position() + prefix;
            if (size >= FIXED_BYTES
                    && bytes.getInt(at + LENGTH_AT) == size
                    && checksumFits(bytes, at, Envelope::checksumOf)) {
                return Flaw.CHANGED;
            }
        }
        boolean beginsMagic = bytes.hasRemaining()
                && bytes.remaining() < Integer.BYTES
                && bytes.equals(
                        ByteBuffer.allocate(Integer.BYTES).putInt(0, MAGIC).limit(bytes.remaining()));
        return beginsMagic ? Flaw.TRUNCATED : Flaw.PLAINTEXT;
    }

    /** It takes the bytes' real length and this version, not those that they state. */
    private static boolean checksumFits(ByteBuffer bytes, int at, ToIntFunction<ByteBuffer> checksums) {
        int size = bytes.limit() - at;
        if (size < FIXED_BYTES) {
            return false;
        }
        int keysAt = keysAt(bytes, at);
        int keysLength = keysLength(bytes, at);
        return keysLength > 0
                && keysLength + NONCE_BYTES + TAG_BYTES <= bytes.limit() - keysAt
                && (checksums.applyAsInt(bytes.slice(keysAt, keysLength)) ^ size) == bytes.getInt(at + CHECKSUM_AT);
    }

    private static int keysAt(ByteBuffer bytes, int at) {
        return at + FIXED_BYTES + Byte.toUnsignedInt(bytes.get(at + HEADER_LENGTH_AT));
    }

    private static int keysLength(ByteBuffer bytes, int at) {
        return Short.toUnsignedInt(bytes.getShort(at + KEYS_LENGTH_AT));
    }
}
