package io.corvid.broker.net;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.ServerChannelRecvByteBufAllocator;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.SocketChannelConfig;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One port: a thread that accepts, loops for clients, and loops of their own for followers. */
public final class Listener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
    private static final ByteBufAllocator MEMORY = PooledByteBufAllocator.DEFAULT;
    private static final int LARGEST_READ = 128 << 10;

    private final ListenerSettings settings;
    private final Protocol protocol;
    private final FrameBudget budget;
    private final LoopPool clientLoops;
    private final LoopPool replicationLoops;
    private final ServerSocketChannel port;
    private final Set<Channel> turnedAway = ConcurrentHashMap.newKeySet();

    /** Its own, because admission waits for a free slot. */
    private final EventLoop acceptThread;

    public Listener(
            ListenerSettings settings, Protocol protocol, Transport transport, FrameBudget budget, int threads) {
        this.settings = settings;
        this.protocol = protocol;
        this.budget = budget;
        String name = settings.name();
        clientLoops = new LoopPool(
                () -> new Loop("corvid-network-" + name, transport, protocol, settings.idleLimit()), threads);
        replicationLoops = new LoopPool(
                () -> new Loop("corvid-replication-" + name, transport, protocol, settings.idleLimit()), threads);
        acceptThread = new SingleThreadIoEventLoop(
                null, (ThreadFactory) task -> new FastThreadLocalThread(task, "corvid-accept-" + name), transport.io());
        port = transport.newServerChannel();
    }

    /** Takes the port. Clients wait in its backlog until {@link #accept}. */
    public void bind(InetSocketAddress address) throws IOException {
        port.config().setAutoRead(false);
        port.config().setReuseAddress(true).setBacklog(settings.backlog());
        port.config().setRecvByteBufAllocator(new ServerChannelRecvByteBufAllocator().maxMessagesPerRead(1));
        if (settings.receiveBuffer() >= 0) {
            port.config().setReceiveBufferSize(settings.receiveBuffer());
        }
        port.pipeline().addLast(new Acceptor());
        acceptThread.register(port).syncUninterruptibly();
        ChannelFuture binding = port.bind(address).awaitUninterruptibly();
        if (!binding.isSuccess()) {
            throw new IOException(
                    "The listener " + settings.name() + " cannot use " + NetUtil.toSocketAddressString(address) + ": "
                            + binding.cause().getMessage());
        }
    }

    public void accept() {
        clientLoops.fill();
        port.config().setAutoRead(true);
    }

    public void resize(int threads) {
        clientLoops.resize(threads);
        clientLoops.fill();
        replicationLoops.resize(threads);
    }

    /** Closes the port and every connection. The protocol must first have stopped blocking the accept thread. */
    @Override
    public void close() {
        if (!port.isRegistered()) {
            port.unsafe().closeForcibly();
        }
        acceptThread.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
        turnedAway.forEach(this::turnAway);
        clientLoops.resize(0);
        replicationLoops.resize(0);
    }

    private void serve(SocketChannel channel, InetSocketAddress client) {
        configure(channel.config());
        Loop loop = clientLoops.next().orElseThrow();
        protocol.newTls(MEMORY, client).ifPresent(tls -> {
            // Kafka has one limit for a silent client, during the handshake and after it.
            tls.setHandshakeTimeoutMillis(0);
            tls.setCloseNotifyFlushTimeout(1, MILLISECONDS);
            // Replies come in steps of the right size; cutting them into records here would cost a promise for each.
            tls.setWrapDataSize(0);
            channel.pipeline().addLast(new DelayedClose(tls, settings.failedHandshakeDelay()), tls);
        });
        Connection connection = new Connection(
                channel,
                loop.processor().open(channel.localAddress(), client),
                onEviction -> new FrameReader(MEMORY, budget, settings.largestFrame(), onEviction),
                loop,
                settings.replicates() ? () -> replicationLoops.next().orElse(loop) : null,
                () -> protocol.left(client.getAddress()));
        channel.pipeline().addLast(connection);
        loop.adopt(connection, () -> {});
    }

    private void configure(SocketChannelConfig socket) {
        socket.setTcpNoDelay(true)
                .setKeepAlive(true)
                .setAllowHalfClosure(true)
                .setAllocator(MEMORY)
                .setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(1 << 10, 2 << 10, LARGEST_READ))
                .setMessageSizeEstimator(() -> ReplyWriter::sizeOf);
        if (settings.sendBuffer() >= 0) {
            socket.setSendBufferSize(settings.sendBuffer());
        }
    }

    private void turnAway(Channel channel) {
        if (turnedAway.remove(channel)) {
            channel.unsafe().closeForcibly();
        }
    }

    /** Gets each accepted socket before it belongs to any loop. */
    private final class Acceptor extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object accepted) {
            SocketChannel channel = (SocketChannel) accepted;
            InetSocketAddress client = channel.remoteAddress();
            Optional<Duration> refusal = protocol.refusal(client.getAddress());
            if (refusal.isPresent()) {
                turnedAway.add(channel);
                acceptThread.schedule(() -> turnAway(channel), refusal.get().toMillis(), MILLISECONDS);
                return;
            }
            try {
                serve(channel, client);
            } catch (RuntimeException e) {
                LOG.warn("Cannot serve a connection from {}", client, e);
                channel.unsafe().closeForcibly();
                protocol.left(client.getAddress());
            }
        }

        /** When file descriptors run out, the port stays readable; without a rest this thread would spin. */
        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.warn("The listener {} cannot accept: {}", settings.name(), cause.toString());
            port.config().setAutoRead(false);
            acceptThread.schedule(() -> port.config().setAutoRead(true), 1, SECONDS);
        }
    }
}
