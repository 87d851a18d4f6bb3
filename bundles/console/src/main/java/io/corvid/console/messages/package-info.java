/** Finds a topic's messages, and turns their bytes into text and back. */
@NullMarked
package io.corvid.console.messages;

import org.jspecify.annotations.NullMarked;
