/** The address, the TLS and the logins of an HTTP listener, whichever server it belongs to. */
@NullMarked
package io.corvid.credentials.http;

import org.jspecify.annotations.NullMarked;
