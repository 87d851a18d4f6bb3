package io.corvid.broker.engine;

/**
 * How the broker's listeners are served.
 *
 * @param netty false to leave all of them on Kafka's socket server
 * @param nativeCode false to use Java's own sockets and TLS
 */
public record NetworkOptions(boolean netty, boolean nativeCode) {}
