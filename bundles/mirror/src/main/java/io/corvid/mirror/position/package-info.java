/** Where a source's offsets lie on the target. It decides, and does no I/O. */
@NullMarked
package io.corvid.mirror.position;

import org.jspecify.annotations.NullMarked;
