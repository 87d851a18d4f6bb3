package io.corvid.broker.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownReadComplete;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.channels.ClosedChannelException;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Drives a {@link Conversation} from its socket's events, in turns short enough to be fair to the loop's other
 * connections. Whatever stops progress leaves bytes unread, and unread bytes turn reading off.
 */
final class Connection extends ChannelInboundHandlerAdapter implements Conversation.Host {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);
    private static final long TURN_NANOS = 500_000;
    private static final int BUDGET_RETRY_MILLIS = 5;

    private final Channel channel;
    private final Session session;
    private final FrameReader frames;
    private final ReplyWriter writer;
    private final Conversation conversation;
    private final Runnable onClose;
    private volatile Loop loop;
    private @Nullable Supplier<Loop> replicationLoop;
    private long activeNanos = System.nanoTime();
    private long turnNanos;

    /** Paused until the client is identified, between turns, and during a move to another loop. */
    private boolean paused = true;

    private boolean advancing;
    private boolean inputEnded;
    private boolean closed;

    /** {@code replicationLoop} says where the connection goes if it turns out to be a follower's, if anywhere. */
    Connection(
            Channel channel,
            Session session,
            Function<Runnable, FrameReader> newReader,
            Loop loop,
            @Nullable Supplier<Loop> replicationLoop,
            Runnable onClose) {
        this.channel = channel;
        this.session = session;
        this.loop = loop;
        this.replicationLoop = replicationLoop;
        this.onClose = onClose;
        frames = newReader.apply(this::evict);
        writer = new ReplyWriter(channel, channel.pipeline().get(SslHandler.class) == null);
        conversation = new Conversation(this, session, frames, writer);
    }

    Channel channel() {
        return channel;
    }

    /** When a byte last came or went. */
    long activeNanos() {
        return activeNanos;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        if (tls == null) {
            identify(null);
            return;
        }
        tls.handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess()) {
                identify(tls.engine().getSession());
                return;
            }
            if (handshake.cause() instanceof SSLException failure) {
                session.handshakeFailed(failure);
            }
            // Netty has yet to send the alert that tells the client why.
            loop.execute(this::close);
        });
    }

    private void identify(@Nullable SSLSession tls) {
        session.identify(tls)
                .whenComplete((identity, failure) -> loop.execute(() -> {
                    if (failure == null) {
                        resume();
                    } else {
                        fail(failure);
                    }
                }));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        if (closed) {
            bytes.release();
            return;
        }
        traffic().received(bytes.readableBytes());
        frames.add(bytes);
        activeNanos = System.nanoTime();
        advance();
        steerReading();
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        endTurn();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable() && !advancing) {
            activeNanos = System.nanoTime();
            pause(0);
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownReadComplete) {
            channelInactive(context);
        }
    }

    /** Whole frames that have arrived still run: a producer with {@code acks=0} leaves without waiting. */
    @Override
    public void channelInactive(ChannelHandlerContext context) {
        inputEnded = true;
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        if (tls != null && !tls.handshakeFuture().isDone()) {
            close();
        }
        pause(0);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        if (cause instanceof IOException) {
            // The socket's own failure ends the input; what has arrived is still good.
            LOG.debug("Connection {} broke: {}", session.id(), cause.toString());
            channel.close();
        } else if (tls == null || tls.handshakeFuture().cause() == null) {
            fail(cause);
        }
    }

    @Override
    public void post(Runnable action) {
        Loop current = loop;
        if (current.isCurrentThread() && advancing) {
            action.run();
            return;
        }
        current.execute(() -> {
            action.run();
            advance();
            endTurn();
        });
    }

    @Override
    public boolean canWrite() throws IOException {
        if (!channel.isWritable()) {
            writer.flush();
        }
        if (!channel.isActive()) {
            throw new ClosedChannelException();
        }
        return channel.isWritable();
    }

    /** Nothing is in flight here, so nothing can be posted to the old loop once the new one has taken over. */
    @Override
    public boolean isPlacedForReplication() {
        if (replicationLoop == null || inputEnded) {
            return true;
        }
        Loop target = replicationLoop.get();
        replicationLoop = null;
        paused = true;
        loop.handOver(this, () -> {
            loop = target;
            target.adopt(this, this::resume);
        });
        return false;
    }

    @Override
    public Traffic traffic() {
        return loop.traffic();
    }

    private void advance() {
        if (advancing || paused || closed) {
            return;
        }
        advancing = true;
        try {
            work();
        } catch (IOException | RuntimeException | Error e) {
            fail(e);
        } finally {
            advancing = false;
        }
        if (frames.isStarved()) {
            pause(BUDGET_RETRY_MILLIS);
        } else if (inputEnded && !closed && conversation.isDrained()) {
            writer.flush();
            channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> close());
        }
    }

    private void work() throws IOException {
        long now = System.nanoTime();
        while (!paused && !closed) {
            Conversation.Step step = conversation.step(now);
            if (step == Conversation.Step.CLOSE) {
                close();
            } else if (step == Conversation.Step.WAITING) {
                return;
            }
            long before = now;
            now = System.nanoTime();
            activeNanos = now;
            turnNanos += now - before;
            if (turnNanos > TURN_NANOS) {
                pause(0);
            }
        }
    }

    private void endTurn() {
        turnNanos = 0;
        if (!closed) {
            writer.flush();
            steerReading();
        }
    }

    private void steerReading() {
        // Once the input has ended, epoll no longer knows the socket and would throw.
        if (!inputEnded && !closed && channel.config().isAutoRead() == frames.isFull()) {
            channel.config().setAutoRead(!frames.isFull());
        }
    }

    private void pause(int millis) {
        if (!paused && !closed) {
            paused = true;
            loop.afterPolling(this::resume, millis);
        }
    }

    private void resume() {
        paused = false;
        advance();
        endTurn();
    }

    private void evict() {
        loop.execute(() -> fail(new ProtocolException("it stalled in a large request while others needed the memory")));
    }

    private void fail(Throwable cause) {
        if (cause instanceof ClosedChannelException) {
            LOG.debug("Connection {}, or the log that it read, has gone", session.id());
        } else if (!closed) {
            LOG.info("Closing connection {}: {}", session.id(), cause.toString());
            LOG.debug("The cause in full", cause);
        }
        close();
    }

    void close() {
        if (closed) {
            return;
        }
        closed = true;
        writer.flush();
        channel.close();
        loop.forget(this);
        release();
    }

    /** Closes a connection that belongs to no loop, because the one that it was meant for has ended. */
    void abandon() {
        channel.unsafe().closeForcibly();
        release();
    }

    private void release() {
        conversation.close();
        frames.release();
        session.close();
        onClose.run();
    }
}
