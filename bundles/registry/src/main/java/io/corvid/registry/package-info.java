/** The schema registry's components. */
@NullMarked
package io.corvid.registry;

import org.jspecify.annotations.NullMarked;
