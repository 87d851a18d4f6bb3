/** The web console: its components, and how they are put together. */
@NullMarked
package io.corvid.console;

import org.jspecify.annotations.NullMarked;
