package io.corvid.broker.engine.policy;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.kafka.common.utils.ByteUtils;

/** Snappy's reader allocates whatever size a block claims, so the claims are checked first. */
final class SnappyBlocks {
    static final int LARGEST_MEGABYTES = 16;

    /** The header of a stream of blocks, each after its length. Without it, everything is one block. */
    private static final ByteBuffer MAGIC = ByteBuffer.wrap(new byte[] {(byte) 0x82, 'S', 'N', 'A', 'P', 'P', 'Y', 0})
            .asReadOnlyBuffer();

    private static final int HEADER_BYTES = 16;

    private SnappyBlocks() {}

    /** It throws an unchecked exception if a block reaches past the end. */
    static void check(ByteBuffer compressed) throws IOException {
        if (!isAtHeader(compressed)) {
            checkBlock(compressed);
            return;
        }
        while (compressed.hasRemaining()) {
            if (isAtHeader(compressed)) {
                compressed.position(compressed.position() + HEADER_BYTES);
            } else {
                int size = compressed.getInt();
                checkBlock(compressed.slice(compressed.position(), size));
                compressed.position(compressed.position() + size);
            }
        }
    }

    private static boolean isAtHeader(ByteBuffer bytes) {
        return bytes.remaining() >= HEADER_BYTES
                && bytes.slice(bytes.position(), MAGIC.capacity()).equals(MAGIC);
    }

    private static void checkBlock(ByteBuffer block) throws IOException {
        if (Integer.toUnsignedLong(ByteUtils.readUnsignedVarint(block)) > LARGEST_MEGABYTES << 20) {
            throw new IOException("decompressed, a block of Snappy may take " + LARGEST_MEGABYTES + " MB");
        }
    }
}
