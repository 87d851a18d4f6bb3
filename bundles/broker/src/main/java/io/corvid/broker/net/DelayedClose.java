package io.corvid.broker.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.SslHandler;
import java.time.Duration;
import javax.net.ssl.SSLException;

/**
 * Keeps a connection open for a moment after a failed handshake, as Kafka does. That slows guessing, and lets the
 * client read the alert, which a reset would discard.
 */
final class DelayedClose extends ChannelOutboundHandlerAdapter {
    private final SslHandler tls;
    private final Duration delay;

    DelayedClose(SslHandler tls, Duration delay) {
        this.tls = tls;
        this.delay = delay;
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        if (tls.handshakeFuture().cause() instanceof SSLException) {
            context.executor().schedule(() -> context.close(promise), delay.toMillis(), MILLISECONDS);
        } else {
            context.close(promise);
        }
    }
}
