/** The figures that only the engine has. */
@NullMarked
package io.corvid.broker.engine.metrics;

import org.jspecify.annotations.NullMarked;
