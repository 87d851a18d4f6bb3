/** Adds routes to the node's HTTP server. */
@Export
@Version("1.1.0")
@NullMarked
package io.corvid.api.http;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
