/** What the launcher and the platform share. It is on the JVM's class path and is no contract for plugins. */
@Export
@Version("1.0.0")
@NullMarked
package io.corvid.boot;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
