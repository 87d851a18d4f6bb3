/** Keeps the users of the HTTP listeners in internal topics. */
@NullMarked
package io.corvid.users;

import org.jspecify.annotations.NullMarked;
