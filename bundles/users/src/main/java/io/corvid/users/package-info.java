/** The users who log in to HTTP listeners with a password. */
@NullMarked
package io.corvid.users;

import org.jspecify.annotations.NullMarked;
