/** What the console asks of the cluster and of the node's other bundles. It does so as the node, and checks nothing. */
@NullMarked
package io.corvid.console.cluster;

import org.jspecify.annotations.NullMarked;
