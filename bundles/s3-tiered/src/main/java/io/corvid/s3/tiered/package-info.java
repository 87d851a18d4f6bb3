/** Kafka's closed log segments, as objects in a bucket. */
@NullMarked
package io.corvid.s3.tiered;

import org.jspecify.annotations.NullMarked;
