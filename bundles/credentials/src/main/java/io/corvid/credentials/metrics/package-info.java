/** Figures that several bundles have. */
@NullMarked
package io.corvid.credentials.metrics;

import org.jspecify.annotations.NullMarked;
