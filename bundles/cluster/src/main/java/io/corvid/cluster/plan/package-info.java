/** Plans where replicas and leaders should be. It does no I/O. */
@NullMarked
package io.corvid.cluster.plan;

import org.jspecify.annotations.NullMarked;
