/** MirrorMaker 2 in a node: its flows, their health, and their life cycle. */
@NullMarked
package io.corvid.mirror;

import org.jspecify.annotations.NullMarked;
