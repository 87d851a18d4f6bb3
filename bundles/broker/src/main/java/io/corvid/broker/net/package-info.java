/**
 * The Netty listener: sockets, frames, ordering and memory. It knows that requests are prefixed by their length and
 * answered in order, and nothing else of Kafka; the interfaces here are what the engine supplies.
 */
@NullMarked
package io.corvid.broker.net;

import org.jspecify.annotations.NullMarked;
