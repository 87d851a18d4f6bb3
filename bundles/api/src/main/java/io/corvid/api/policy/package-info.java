/** What may be written to a topic: the contract of a record policy. */
@Export
@NullMarked
@Version("1.1.0")
package io.corvid.api.policy;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
