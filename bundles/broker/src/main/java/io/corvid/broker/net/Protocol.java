package io.corvid.broker.net;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.function.IntSupplier;

/** What a listener serves, and to whom. */
public interface Protocol {
    /**
     * Decides on a new connection. It is called on the listener's accept thread, which it may block.
     *
     * @return nothing to let the client in, or how long to keep it waiting before it is turned away
     */
    Optional<Duration> refusal(InetAddress client);

    /** Called once for each client that was let in. */
    void left(InetAddress client);

    /** Whether the node has more connections than it may, so that this listener must give one up. */
    boolean isOverLimit();

    /** The TLS of a new connection, if the listener has any. */
    Optional<SslHandler> newTls(ByteBufAllocator memory, InetSocketAddress client);

    /** Called once for each event loop. */
    Processor newProcessor(IntSupplier waitingReplies);

    /** The protocol's side of one event loop. Only {@link #open} may be called on another thread. */
    interface Processor {
        int id();

        Session open(InetSocketAddress local, InetSocketAddress client);

        /** Takes what has passed since the last report. */
        void report(Traffic traffic);

        void close();
    }
}
