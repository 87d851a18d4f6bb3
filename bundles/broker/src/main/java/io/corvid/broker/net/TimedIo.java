package io.corvid.broker.net;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoRegistration;
import java.util.function.LongConsumer;

/** Measures how long an event loop waits for work, from which operators read how loaded the network threads are. */
final class TimedIo implements IoHandler {
    private final IoHandler io;
    private final LongConsumer onPoll;
    private long activeNanos;

    TimedIo(IoHandler io, LongConsumer onPoll) {
        this.io = io;
        this.onPoll = onPoll;
    }

    @Override
    public int run(IoHandlerContext context) {
        long start = System.nanoTime();
        activeNanos = 0;
        int handled = io.run(new IoHandlerContext() {
            @Override
            public boolean canBlock() {
                return context.canBlock();
            }

            @Override
            public long delayNanos(long now) {
                return context.delayNanos(now);
            }

            @Override
            public long deadlineNanos() {
                return context.deadlineNanos();
            }

            @Override
            public boolean shouldReportActiveIoTime() {
                return true;
            }

            @Override
            public void reportActiveIoTime(long nanos) {
                activeNanos += nanos;
            }
        });
        onPoll.accept(System.nanoTime() - start - activeNanos);
        return handled;
    }

    @Override
    public void initialize() {
        io.initialize();
    }

    @Override
    public void prepareToDestroy() {
        io.prepareToDestroy();
    }

    @Override
    public void destroy() {
        io.destroy();
    }

    @Override
    public IoRegistration register(IoHandle handle) throws Exception {
        return io.register(handle);
    }

    @Override
    public void wakeup() {
        io.wakeup();
    }

    @Override
    public boolean isCompatible(Class<? extends IoHandle> type) {
        return io.isCompatible(type);
    }
}
