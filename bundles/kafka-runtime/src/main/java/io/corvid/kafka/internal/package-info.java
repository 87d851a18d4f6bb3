/** Class loading for Kafka, and the state that it keeps per JVM. */
@NullMarked
package io.corvid.kafka.internal;

import org.jspecify.annotations.NullMarked;
