package io.corvid.broker.net;

import java.time.Duration;

/**
 * The limits of one listener.
 *
 * @param sendBuffer bytes, or -1 to leave it to the operating system; likewise {@code receiveBuffer}
 * @param idleLimit negative for none
 * @param failedHandshakeDelay how long a client that failed TLS stays connected
 * @param replicates whether other brokers fetch from this listener
 */
public record ListenerSettings(
        String name,
        int backlog,
        int sendBuffer,
        int receiveBuffer,
        int largestFrame,
        Duration idleLimit,
        Duration failedHandshakeDelay,
        boolean replicates) {}
