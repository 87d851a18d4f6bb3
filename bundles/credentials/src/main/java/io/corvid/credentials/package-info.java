/** Small things that whoever handles secrets needs. */
@NullMarked
package io.corvid.credentials;

import org.jspecify.annotations.NullMarked;
