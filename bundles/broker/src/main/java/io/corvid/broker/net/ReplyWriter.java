package io.corvid.broker.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.DefaultFileRegion;
import io.netty.channel.FileRegion;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * Moves replies to a channel one step at a time, so that a reader that stalls holds a step's bytes and not a whole
 * Fetch. Small replies that follow each other share a buffer, and so a TLS record and a system call.
 */
public final class ReplyWriter {
    private static final int STEP = 128 << 10;
    private static final int SMALLEST_BUFFER = 1 << 10;
    private static final int SMALLEST_REGION = 16 << 10;
    private static final int LARGEST_REGION = 1 << 20;

    private final Channel channel;
    private final boolean zeroCopy;
    private @Nullable ByteBuf buffer;
    private int bufferSize;
    private int room;
    private long written;

    ReplyWriter(Channel channel, boolean zeroCopy) {
        this.channel = channel;
        this.zeroCopy = zeroCopy;
    }

    /** Netty counts a file region as empty, which would keep a stalled channel writable. */
    static int sizeOf(Object message) {
        return message instanceof FileRegion region ? (int) region.count() : ((ByteBuf) message).readableBytes();
    }

    /** Writes the reply's next step, and returns whether that was its end. */
    boolean step(Reply reply) throws IOException {
        bufferSize = (int) Math.max(SMALLEST_BUFFER, Math.min(reply.size(), STEP));
        room = STEP;
        written = 0;
        return reply.writeTo(this);
    }

    /** How many bytes the last step wrote. */
    long written() {
        return written;
    }

    /** Whether this step takes more. */
    public boolean hasRoom() {
        return room > 0;
    }

    /** Takes what fits of the bytes, and returns their number. */
    public int write(ByteBuffer source) {
        if (!hasRoom() || !source.hasRemaining()) {
            return 0;
        }
        ByteBuf target = buffer();
        int count = Math.min(source.remaining(), Math.min(room, target.writableBytes()));
        int limit = source.limit();
        target.writeBytes(source.limit(source.position() + count));
        source.limit(limit);
        return took(count);
    }

    /** Takes what fits of a part of a log segment, and returns its length. */
    public int write(FileChannel segment, long position, long length) throws IOException {
        if (!hasRoom()) {
            return 0;
        }
        if (zeroCopy && length >= SMALLEST_REGION) {
            int count = (int) Math.min(length, LARGEST_REGION);
            emit();
            channel.write(new SegmentRegion(segment, position, count), channel.voidPromise());
            return took(count);
        }
        ByteBuf target = buffer();
        int count =
                target.writeBytes(segment, position, (int) Math.min(length, Math.min(room, target.writableBytes())));
        if (count < 0) {
            throw new EOFException("the log was truncated during a Fetch");
        }
        return took(count);
    }

    private ByteBuf buffer() {
        if (buffer == null) {
            buffer = channel.alloc().directBuffer(bufferSize);
        }
        return buffer;
    }

    private int took(int count) {
        room -= count;
        written += count;
        if (buffer != null && !buffer.isWritable()) {
            emit();
        }
        return count;
    }

    private void emit() {
        if (buffer != null) {
            ByteBuf full = buffer;
            buffer = null;
            channel.write(full, channel.voidPromise());
        }
    }

    void flush() {
        emit();
        channel.flush();
    }

    /** Netty's own region closes its file when it is done, and this file is the log's. */
    private static final class SegmentRegion extends DefaultFileRegion {
        SegmentRegion(FileChannel segment, long position, long count) {
            super(segment, position, count);
        }

        @Override
        protected void deallocate() {}
    }
}
