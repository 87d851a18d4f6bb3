/** Who a node is to its cluster, and who is what to the node. It holds with and without an engine. */
@NullMarked
package io.corvid.credentials.node;

import org.jspecify.annotations.NullMarked;
