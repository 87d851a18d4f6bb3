package io.corvid.broker.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.net.ProtocolException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Cuts one connection's bytes into frames. Its memory follows the bytes that arrive, not the length claimed. */
final class FrameReader {
    /** Frames up to this size are not charged, so that heartbeats and replication outlive a spent budget. */
    static final int SMALL = 64 << 10;

    /** A client that has sent a frame gets that much at once for its next, up to this, which saves copying. */
    private static final int MOST_ON_TRUST = 4 << 20;

    private static final int FIRST_CAPACITY = 2 << 10;
    private static final int GROWTH = 4;

    private final ByteBufAllocator memory;
    private final FrameBudget budget;
    private final int largestFrame;
    private final Runnable onEviction;
    private final ArrayDeque<ByteBuf> unread = new ArrayDeque<>();
    private long unreadCapacity;
    private int prefixBytes;
    private int size;
    private int trusted = FIRST_CAPACITY;
    private @Nullable ByteBuf partial;
    private FrameBudget.@Nullable Claim claim;
    private boolean starved;

    FrameReader(ByteBufAllocator memory, FrameBudget budget, int largestFrame, Runnable onEviction) {
        this.memory = memory;
        this.budget = budget;
        this.largestFrame = largestFrame;
        this.onEviction = onEviction;
    }

    void add(ByteBuf bytes) {
        unread.add(bytes);
        unreadCapacity += bytes.capacity();
    }

    boolean hasUnread() {
        return !unread.isEmpty();
    }

    /** Whether so much waits here that the socket should not be read. */
    boolean isFull() {
        return unreadCapacity > SMALL;
    }

    /** Whether the last {@link #next} stopped for lack of budget, and should be tried again soon. */
    boolean isStarved() {
        return starved;
    }

    /**
     * Returns the next frame if it is whole.
     *
     * @param large whether a frame that is charged may begin. One that could not run at once would hold the budget for
     *     as long as its sender likes.
     */
    @Nullable
    Frame next(boolean large) throws ProtocolException {
        starved = false;
        for (ByteBuf in = unread.peek(); in != null; in = unread.peek()) {
            Frame frame = null;
            if (readPrefix(in)) {
                if (size > SMALL && !large) {
                    return null;
                }
                frame = readBody(in);
            }
            if (!in.isReadable()) {
                unreadCapacity -= in.capacity();
                unread.remove().release();
            }
            if (frame != null) {
                prefixBytes = 0;
                size = 0;
                return frame;
            }
            if (starved) {
                return null;
            }
        }
        return null;
    }

    private boolean readPrefix(ByteBuf in) throws ProtocolException {
        for (; prefixBytes < Integer.BYTES; prefixBytes++) {
            if (!in.isReadable()) {
                return false;
            }
            size = size << Byte.SIZE | in.readUnsignedByte();
        }
        if (size <= 0 || size > largestFrame) {
            throw new ProtocolException("a request claims " + size + " bytes, and socket.request.max.bytes is "
                    + largestFrame + ". A client that speaks TLS or HTTP to this port looks like that");
        }
        return true;
    }

    private @Nullable Frame readBody(ByteBuf in) {
        if (partial == null && size <= SMALL && size <= in.readableBytes()) {
            return new Frame(in.readRetainedSlice(size), null);
        }
        ByteBuf body = in.isReadable() ? withRoom(in.readableBytes()) : null;
        if (body == null) {
            return null;
        }
        int before = body.writerIndex();
        body.writeBytes(in, Math.min(body.writableBytes(), in.readableBytes()));
        if (claim != null && body.writerIndex() / FrameBudget.PROGRESS_BYTES > before / FrameBudget.PROGRESS_BYTES) {
            claim.progressed();
        }
        if (body.writerIndex() < size) {
            return null;
        }
        Frame whole = new Frame(body, claim);
        if (claim != null) {
            claim.finish();
        }
        trusted = Math.max(trusted, Math.min(size, MOST_ON_TRUST));
        partial = null;
        claim = null;
        return whole;
    }

    /** The frame's buffer, grown if it is full; null if the budget does not allow that now. */
    private @Nullable ByteBuf withRoom(int arrived) {
        if (partial != null && partial.isWritable()) {
            return partial;
        }
        int capacity = partial == null ? 0 : partial.capacity();
        long wanted = Math.max(Math.max(trusted, arrived), (long) GROWTH * capacity);
        int grown = (int) Math.min(size, wanted);
        int charge = Math.max(grown, SMALL) - Math.max(capacity, SMALL);
        if (charge > 0) {
            if (claim == null) {
                claim = budget.claim(size, onEviction);
            }
            starved = !claim.take(charge);
            if (starved) {
                return null;
            }
        }
        partial = partial == null ? memory.directBuffer(grown, size) : partial.capacity(grown);
        return partial;
    }

    void release() {
        while (hasUnread()) {
            unread.remove().release();
        }
        unreadCapacity = 0;
        if (partial != null) {
            partial.release();
            partial = null;
        }
        if (claim != null) {
            claim.release();
            claim = null;
        }
    }
}
