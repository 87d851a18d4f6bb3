/** Who is logged in, and what their roles and the cluster's authorizers let them do. */
@NullMarked
package io.corvid.console.access;

import org.jspecify.annotations.NullMarked;
