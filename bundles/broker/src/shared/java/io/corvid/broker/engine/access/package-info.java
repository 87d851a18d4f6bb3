/** Puts the node's chain of authorizers behind Kafka's own checks. */
@NullMarked
package io.corvid.broker.engine.access;

import org.jspecify.annotations.NullMarked;
