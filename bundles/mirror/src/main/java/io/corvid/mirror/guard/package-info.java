/** Makes the standby as usable and as well guarded as its source, and lists where it is not. */
@NullMarked
package io.corvid.mirror.guard;

import org.jspecify.annotations.NullMarked;
