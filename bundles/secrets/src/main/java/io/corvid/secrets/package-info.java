/** Secrets that are encrypted with a master key. */
@NullMarked
package io.corvid.secrets;

import org.jspecify.annotations.NullMarked;
