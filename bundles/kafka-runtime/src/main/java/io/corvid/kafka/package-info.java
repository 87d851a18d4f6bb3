/** Lets a bundle use Kafka's own classes, clients included. */
@Export
@Version("1.1.0")
@NullMarked
package io.corvid.kafka;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
