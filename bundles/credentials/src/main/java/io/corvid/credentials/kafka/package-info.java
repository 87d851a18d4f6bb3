/** Reloading TLS for Kafka's clients and listeners. */
@NullMarked
package io.corvid.credentials.kafka;

import org.jspecify.annotations.NullMarked;
