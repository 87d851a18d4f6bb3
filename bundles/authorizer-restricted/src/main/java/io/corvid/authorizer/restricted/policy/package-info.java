/** A policy: how it is read, compared and applied to a request. */
@NullMarked
package io.corvid.authorizer.restricted.policy;

import org.jspecify.annotations.NullMarked;
