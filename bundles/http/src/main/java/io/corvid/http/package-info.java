/** The node's HTTP server. */
@NullMarked
package io.corvid.http;

import org.jspecify.annotations.NullMarked;
