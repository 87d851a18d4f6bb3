/** The archives and restores that a cluster's nodes run, and their commands. */
@NullMarked
package io.corvid.s3.archive.node;

import org.jspecify.annotations.NullMarked;
