/** Serializers that encrypt what another one writes. The public classes here are promised to applications. */
@NullMarked
package io.corvid.serde.encrypted;

import org.jspecify.annotations.NullMarked;
