/** The registry's decisions. They read the catalog and return changes, with no I/O. */
@NullMarked
package io.corvid.registry.rules;

import org.jspecify.annotations.NullMarked;
