/** The Restricted Authorizer, and the commands that manage its policy. */
@NullMarked
package io.corvid.authorizer.restricted;

import org.jspecify.annotations.NullMarked;
