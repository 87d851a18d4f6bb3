package io.corvid.s3.tiered;

import java.io.IOException;
import java.io.InputStream;

/** A stretch of a segment's run of bytes. It holds one chunk, and so need not be closed. */
final class ChunkStream extends InputStream {
    /** Where the chunks come from. */
    interface Chunks {
        Slab get(int index) throws IOException;
    }

    private final Chunks chunks;
    private final long end;
    private long position;
    private int held = -1;
    private Slab bytes = new Slab(new byte[0]);

    /** The end is excluded. */
    ChunkStream(Chunks chunks, long start, long end) {
        this.chunks = chunks;
        this.end = end;
        position = start;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || position >= end) {
            return length == 0 ? 0 : -1;
        }
        int from = (int) (position % Layout.CHUNK);
        int count = (int) Math.min(Math.min(length, Layout.CHUNK - from), end - position);
        while (!current().copy(from, into, offset, count)) {
            held = -1;
        }
        position += count;
        return count;
    }

    @Override
    public long skip(long count) {
        long skipped = Math.max(0, Math.min(count, end - position));
        position += skipped;
        return skipped;
    }

    private Slab current() throws IOException {
        int index = (int) (position / Layout.CHUNK);
        if (index != held) {
            bytes = chunks.get(index);
            held = index;
        }
        return bytes;
    }
}
