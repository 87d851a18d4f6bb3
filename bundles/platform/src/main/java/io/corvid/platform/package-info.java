/** Brings the node to the state that its configuration and commands ask for. */
@NullMarked
package io.corvid.platform;

import org.jspecify.annotations.NullMarked;
