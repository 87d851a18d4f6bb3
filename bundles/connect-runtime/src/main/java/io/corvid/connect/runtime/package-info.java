/** What Corvid's own bundles need to run Kafka Connect's workers in a node. It is no contract for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package io.corvid.connect.runtime;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
