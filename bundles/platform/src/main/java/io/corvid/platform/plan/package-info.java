/** Decides which bundles should run, with which settings. It does no I/O. */
@NullMarked
package io.corvid.platform.plan;

import org.jspecify.annotations.NullMarked;
