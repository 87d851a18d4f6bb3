/** Starts and stops Log4j. */
@NullMarked
package io.corvid.logging;

import org.jspecify.annotations.NullMarked;
