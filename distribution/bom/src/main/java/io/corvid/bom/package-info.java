/** Writes the archive's bill of materials from the files that it really holds. */
@NullMarked
package io.corvid.bom;

import org.jspecify.annotations.NullMarked;
