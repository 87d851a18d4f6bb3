/** What the bundles' fuzz targets share. It is no part of the archive. */
@NullMarked
package io.corvid.fuzzing;

import org.jspecify.annotations.NullMarked;
