/** Searching the journals of all the cluster's nodes. */
@NullMarked
package io.corvid.audit.search;

import org.jspecify.annotations.NullMarked;
