/** Carries plans out, on one broker at a time, which another takes over from when it stops. */
@NullMarked
package io.corvid.cluster.move;

import org.jspecify.annotations.NullMarked;
