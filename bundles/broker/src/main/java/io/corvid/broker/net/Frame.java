package io.corvid.broker.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The bytes of one request, without their length prefix, in pooled memory. */
public final class Frame {
    private final ByteBuf bytes;
    private final FrameBudget.@Nullable Claim claim;

    Frame(ByteBuf bytes, FrameBudget.@Nullable Claim claim) {
        this.bytes = bytes;
        this.claim = claim;
    }

    public int size() {
        return bytes.readableBytes();
    }

    /** A view that is valid until {@link #release}. */
    public ByteBuffer view() {
        return bytes.nioBuffer();
    }

    public ByteBuffer copy() {
        return ByteBuffer.wrap(ByteBufUtil.getBytes(bytes));
    }

    /** Call exactly once, on any thread. */
    public void release() {
        bytes.release();
        if (claim != null) {
            claim.release();
        }
    }
}
