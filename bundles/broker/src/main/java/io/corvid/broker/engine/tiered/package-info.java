/** The engine's side of tiered storage. */
@NullMarked
package io.corvid.broker.engine.tiered;

import org.jspecify.annotations.NullMarked;
