package io.corvid.boot;

import java.io.IOException;
import java.net.ProtocolFamily;
import java.nio.channels.Channel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelector;
import java.nio.channels.spi.SelectorProvider;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Notes the sockets that chosen threads open, and leaves all work to the JDK's own provider. That is how a node knows
 * a connection to be its own, even on a plaintext listener, with no secret that a client could learn.
 */
public final class SocketWitness extends SelectorProvider {
    /** Of JDK types only, so that a thread that outlives a bundle does not hold on to it. */
    private static final InheritableThreadLocal<@Nullable Queue<SocketChannel>> NOTES = new InheritableThreadLocal<>();

    private final SelectorProvider jdk;

    /** The launcher names this class to the JDK, and opens the package of the JDK's provider. */
    public SocketWitness() throws ReflectiveOperationException {
        jdk = (SelectorProvider) Class.forName("sun.nio.ch.DefaultSelectorProvider")
                .getMethod("get")
                .invoke(null);
    }

    /** Each socket that the action opens, or a thread that it starts, is added to the queue. */
    public static <T> T noting(Queue<SocketChannel> opened, Supplier<T> action) {
        Queue<SocketChannel> before = NOTES.get();
        NOTES.set(opened);
        try {
            return action.get();
        } finally {
            NOTES.set(before);
        }
    }

    @Override
    public SocketChannel openSocketChannel() throws IOException {
        SocketChannel channel = jdk.openSocketChannel();
        Queue<SocketChannel> opened = NOTES.get();
        if (opened != null) {
            opened.add(channel);
        }
        return channel;
    }

    @Override
    public SocketChannel openSocketChannel(ProtocolFamily family) throws IOException {
        return jdk.openSocketChannel(family);
    }

    @Override
    public ServerSocketChannel openServerSocketChannel() throws IOException {
        return jdk.openServerSocketChannel();
    }

    @Override
    public ServerSocketChannel openServerSocketChannel(ProtocolFamily family) throws IOException {
        return jdk.openServerSocketChannel(family);
    }

    @Override
    public DatagramChannel openDatagramChannel() throws IOException {
        return jdk.openDatagramChannel();
    }

    @Override
    public DatagramChannel openDatagramChannel(ProtocolFamily family) throws IOException {
        return jdk.openDatagramChannel(family);
    }

    @Override
    public Pipe openPipe() throws IOException {
        return jdk.openPipe();
    }

    @Override
    public AbstractSelector openSelector() throws IOException {
        return jdk.openSelector();
    }

    @Override
    public @Nullable Channel inheritedChannel() throws IOException {
        return jdk.inheritedChannel();
    }
}
