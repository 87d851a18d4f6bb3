/** Brings an archive to a cluster. A node and a source connector do the writing. */
@NullMarked
package io.corvid.s3.archive.restore;

import org.jspecify.annotations.NullMarked;
