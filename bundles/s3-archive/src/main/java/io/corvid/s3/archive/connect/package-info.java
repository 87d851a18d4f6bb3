/** The archive and its restore as connectors. */
@NullMarked
package io.corvid.s3.archive.connect;

import org.jspecify.annotations.NullMarked;
