/** What the registry needs of a schema language. */
@NullMarked
package io.corvid.registry.format;

import org.jspecify.annotations.NullMarked;
