/** Classes for {@code principal.builder.class}. Users type their names. */
@NullMarked
package io.corvid.broker.auth;

import org.jspecify.annotations.NullMarked;
