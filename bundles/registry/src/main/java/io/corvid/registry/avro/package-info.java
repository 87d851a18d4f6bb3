/** Avro as a schema language of the registry. */
@NullMarked
package io.corvid.registry.avro;

import org.jspecify.annotations.NullMarked;
