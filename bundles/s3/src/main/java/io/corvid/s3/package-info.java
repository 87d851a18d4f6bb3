/** The bucket that Corvid's own bundles share. It is no contract for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package io.corvid.s3;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
