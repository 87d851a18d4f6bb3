/** A flow on this node: its worker, and the rounds in which it is watched. */
@NullMarked
package io.corvid.mirror.flow;

import org.jspecify.annotations.NullMarked;
