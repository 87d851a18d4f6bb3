/** The cluster that a node belongs to. The broker core publishes these services once it has loaded the metadata. */
@Export
@NullMarked
@Version("1.1.0")
package io.corvid.api.cluster;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
