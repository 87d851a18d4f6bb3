/** What happened on a node: how it is recorded, and how it is handed to those who store it. */
@Export
@NullMarked
@Version("1.0.0")
package io.corvid.api.audit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
