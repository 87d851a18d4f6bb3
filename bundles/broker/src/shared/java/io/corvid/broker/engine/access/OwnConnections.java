package io.corvid.broker.engine.access;

import io.corvid.boot.SocketWitness;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.kafka.common.requests.RequestContext;

/** Knows which connections this node has made to itself. No client can pass for one, even on plaintext. */
public final class OwnConnections {
    private final Queue<SocketChannel> opened = new ConcurrentLinkedQueue<>();
    private final Map<String, Connected> byEnds = new ConcurrentHashMap<>();

    /** One of our sockets, and the server's side of it. An earlier connection may have had the same two ends. */
    private record Connected(SocketChannel channel, AtomicReference<String> connectionId) {}

    /** The connections that the action opens, or threads that it starts, are the node's own. */
    public <T> T claim(Supplier<T> action) {
        return SocketWitness.noting(opened, action);
    }

    /** Kafka names a connection {@code server-client-processor-index}. A forwarded request is never the node's own. */
    boolean includes(RequestContext request) {
        if (request.clientPort.isEmpty()) {
            return false;
        }
        if (!opened.isEmpty()) {
            takeInConnected();
        }
        String id = request.connectionId;
        Connected own = byEnds.get(id.substring(0, Math.max(0, id.lastIndexOf('-', id.lastIndexOf('-') - 1))));
        if (own == null || !own.channel().isOpen()) {
            return false;
        }
        own.connectionId().compareAndSet(null, id);
        return id.equals(own.connectionId().get());
    }

    private synchronized void takeInConnected() {
        for (Iterator<SocketChannel> all = opened.iterator(); all.hasNext(); ) {
            SocketChannel channel = all.next();
            if (channel.isConnected()) {
                Socket socket = channel.socket();
                byEnds.values().removeIf(own -> !own.channel().isOpen());
                byEnds.put(
                        socket.getInetAddress().getHostAddress() + ":" + socket.getPort() + "-"
                                + socket.getLocalAddress().getHostAddress() + ":" + socket.getLocalPort(),
                        new Connected(channel, new AtomicReference<>()));
                all.remove();
            } else if (!channel.isOpen()) {
                all.remove();
            }
        }
    }
}
