/** Keeps the catalog in a compacted topic that any node may write. */
@NullMarked
package io.corvid.registry.store;

import org.jspecify.annotations.NullMarked;
