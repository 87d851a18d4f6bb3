/** Placeholders in Kafka's settings, and keeping their secrets from clients. */
@NullMarked
package io.corvid.broker.engine.secret;

import org.jspecify.annotations.NullMarked;
