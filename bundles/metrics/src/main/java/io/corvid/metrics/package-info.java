/** Shows the figures of every bundle to Prometheus and over JMX. */
@NullMarked
package io.corvid.metrics;

import org.jspecify.annotations.NullMarked;
