package io.corvid.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.credentials.http.ServerTls;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.flow.FlowControlHandler;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** One HTTP port. Its event loop only moves bytes; routes run on worker threads. */
final class HttpServer implements AutoCloseable {
    private static final int MOST_CONNECTIONS = 256;
    private static final int IDLE_SECONDS = 60;
    private static final int LONGEST_LINE = 16 << 10;

    /** A Kerberos ticket from Active Directory holds the user's groups, and may take 48 KB. */
    private static final int LARGEST_HEADERS = 64 << 10;

    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("corvid-http"), NioIoHandler.newFactory());

    /** A connection runs one request at a time, so a route that hangs cannot take another's thread. */
    private final ExecutorService workers = new ThreadPoolExecutor(
            0,
            2 * MOST_CONNECTIONS,
            1,
            SECONDS,
            new SynchronousQueue<>(),
            new DefaultThreadFactory("corvid-route", true));

    private final Semaphore connections = new Semaphore(MOST_CONNECTIONS);
    private final Channel port;

    HttpServer(InetSocketAddress address, @Nullable ServerTls tls, Doorman doorman) throws IOException {
        ChannelFuture binding = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        serve(channel, tls, doorman);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!binding.isSuccess()) {
            close();
            throw new IOException(binding.cause().getMessage(), binding.cause());
        }
        port = binding.channel();
    }

    private void serve(SocketChannel channel, @Nullable ServerTls tls, Doorman doorman) {
        if (!connections.tryAcquire()) {
            channel.close();
            return;
        }
        channel.closeFuture().addListener(closed -> connections.release());
        if (tls != null) {
            channel.pipeline().addLast(new SslHandler(tls.newEngine()));
        }
        channel.pipeline()
                .addLast(new HttpServerCodec(new HttpDecoderConfig()
                        .setMaxInitialLineLength(LONGEST_LINE)
                        .setMaxHeaderSize(LARGEST_HEADERS)))
                .addLast(new HttpServerKeepAliveHandler())
                .addLast(new BoundedBodies())
                .addLast(new FlowControlHandler())
                // Here it sees whole requests only, so a trickle of bytes does not keep a connection.
                .addLast(new IdleStateHandler(0, 0, IDLE_SECONDS))
                .addLast(new Dispatcher(doorman, channel.remoteAddress().getAddress(), workers, this::isCrowded));
    }

    /** Connections are then not kept alive, or a fleet of idle clients would lock out the next one. */
    private boolean isCrowded() {
        return connections.availablePermits() < MOST_CONNECTIONS / 2;
    }

    InetSocketAddress address() {
        return (InetSocketAddress) port.localAddress();
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
        workers.shutdownNow();
    }
}
