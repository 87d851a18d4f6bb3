/** What a connector's settings, which come over the network, may refer to. */
@NullMarked
package io.corvid.connect.secret;

import org.jspecify.annotations.NullMarked;
