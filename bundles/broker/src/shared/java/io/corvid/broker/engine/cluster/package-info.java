/** Offers the engine's metadata, and the way to the cluster, as services. */
@NullMarked
package io.corvid.broker.engine.cluster;

import org.jspecify.annotations.NullMarked;
