/** Secrets, for which a setting holds only a placeholder. */
@Export
@Version("1.1.0")
@NullMarked
package io.corvid.api.secret;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
