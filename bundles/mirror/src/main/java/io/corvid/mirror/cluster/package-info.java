/** The two clusters of a flow, and the journal that the flow keeps on its target. */
@NullMarked
package io.corvid.mirror.cluster;

import org.jspecify.annotations.NullMarked;
