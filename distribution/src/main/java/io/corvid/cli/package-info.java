/** The {@code corvid} command: it starts a node, or talks to one over the admin socket. */
@NullMarked
package io.corvid.cli;

import org.jspecify.annotations.NullMarked;
