/** How the platform steers the journal. It is no contract for plugins. */
@Export
@NullMarked
@Version("1.0.0")
package io.corvid.audit.control;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
