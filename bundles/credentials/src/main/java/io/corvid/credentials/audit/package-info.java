/** The part of the library that only runs in a node. */
@NullMarked
package io.corvid.credentials.audit;

import org.jspecify.annotations.NullMarked;
