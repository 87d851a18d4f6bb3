/** Asks bundles whether they serve. */
@NullMarked
package io.corvid.platform.health;

import org.jspecify.annotations.NullMarked;
