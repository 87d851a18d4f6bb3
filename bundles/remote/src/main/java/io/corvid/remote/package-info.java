/** What the broker core offers to other bundles, for a node that has none and is a client of its cluster. */
@NullMarked
package io.corvid.remote;

import org.jspecify.annotations.NullMarked;
