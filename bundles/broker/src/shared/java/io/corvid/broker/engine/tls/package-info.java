/** The node's keystores, on both socket servers and in its own clients. */
@NullMarked
package io.corvid.broker.engine.tls;

import org.jspecify.annotations.NullMarked;
