/** Adds figures to {@code /metrics} and to JMX. */
@Export
@Version("1.0.0")
@NullMarked
package io.corvid.api.metrics;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
