/** Adds commands to the {@code corvid} command line. */
@Export
@Version("1.0.0")
@NullMarked
package io.corvid.api.command;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
