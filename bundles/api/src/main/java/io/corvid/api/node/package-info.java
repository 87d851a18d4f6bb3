/** Describes the node that a bundle runs in. */
@Export
@Version("1.1.0")
@NullMarked
package io.corvid.api.node;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
