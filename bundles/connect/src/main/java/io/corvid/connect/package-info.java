/** Kafka Connect's distributed worker as a part of a node. */
@NullMarked
package io.corvid.connect;

import org.jspecify.annotations.NullMarked;
