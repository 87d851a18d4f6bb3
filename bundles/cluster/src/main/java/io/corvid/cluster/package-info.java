/** The commands about a whole cluster, and the work that its nodes do unasked. */
@NullMarked
package io.corvid.cluster;

import org.jspecify.annotations.NullMarked;
