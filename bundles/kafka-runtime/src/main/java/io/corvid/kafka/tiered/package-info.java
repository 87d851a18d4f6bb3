/** Joins the engine's tiered storage to a bundle that can be replaced. It is no contract for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package io.corvid.kafka.tiered;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
