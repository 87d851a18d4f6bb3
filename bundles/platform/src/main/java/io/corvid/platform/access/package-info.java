/** The chain of authorizers. It lives in the core, so that it outlasts each of them. */
@NullMarked
package io.corvid.platform.access;

import org.jspecify.annotations.NullMarked;
