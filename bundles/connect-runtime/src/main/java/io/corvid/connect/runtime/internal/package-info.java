/** Class loading for Connect. */
@NullMarked
package io.corvid.connect.runtime.internal;

import org.jspecify.annotations.NullMarked;
