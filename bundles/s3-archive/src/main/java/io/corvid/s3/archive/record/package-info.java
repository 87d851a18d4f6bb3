/** Writes an archive. A node and a sink connector feed it alike. */
@NullMarked
package io.corvid.s3.archive.record;

import org.jspecify.annotations.NullMarked;
