/** Keystores that reload, and what is asked of a peer's certificate. */
@NullMarked
package io.corvid.credentials.tls;

import org.jspecify.annotations.NullMarked;
