/** Serializers whose schemas are in a registry. The public classes here are promised to applications. */
@NullMarked
package io.corvid.serde.schema;

import org.jspecify.annotations.NullMarked;
