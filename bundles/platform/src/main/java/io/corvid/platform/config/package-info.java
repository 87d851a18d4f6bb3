/** Reads and checks settings. */
@NullMarked
package io.corvid.platform.config;

import org.jspecify.annotations.NullMarked;
