/** Runs Apache Kafka. Every use of its internal classes is in this package. */
@NullMarked
package io.corvid.broker.engine;

import org.jspecify.annotations.NullMarked;
