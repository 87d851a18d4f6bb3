/** Placeholders, and their way to the providers of secrets. */
@NullMarked
package io.corvid.platform.secret;

import org.jspecify.annotations.NullMarked;
