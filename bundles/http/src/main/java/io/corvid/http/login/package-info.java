/** Finds out who an HTTP request is from. */
@NullMarked
package io.corvid.http.login;

import org.jspecify.annotations.NullMarked;
