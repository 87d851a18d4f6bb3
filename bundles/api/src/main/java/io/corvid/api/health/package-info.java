/** Lets a bundle say whether it serves. */
@Export
@Version("1.1.0")
@NullMarked
package io.corvid.api.health;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
