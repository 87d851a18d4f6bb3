/** How a cluster's policies are kept among its settings, for the broker and for those who copy them. */
@NullMarked
package io.corvid.credentials.guards;

import org.jspecify.annotations.NullMarked;
