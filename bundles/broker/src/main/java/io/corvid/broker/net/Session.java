package io.corvid.broker.net;

import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The protocol's side of one connection. Calls come one at a time, on an event loop. */
public interface Session {
    /** The connection's name in logs. */
    String id();

    /**
     * Works out who the client is. No frame is parsed before that has succeeded.
     *
     * @param tls null on a plaintext listener
     */
    CompletableFuture<?> identify(@Nullable SSLSession tls);

    void handshakeFailed(SSLException cause);

    /** Takes the frame over, unless it throws because the frame is no request. */
    Exchange parse(Frame frame, Responder responder);

    void close();
}
