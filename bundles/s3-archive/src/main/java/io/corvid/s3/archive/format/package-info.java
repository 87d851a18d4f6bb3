/** What an archive is in its bucket. docs/archive.md describes it. */
@NullMarked
package io.corvid.s3.archive.format;

import org.jspecify.annotations.NullMarked;
