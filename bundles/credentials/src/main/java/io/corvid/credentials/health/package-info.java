/** What the commands on a cluster's health share. Only this package's users need Jackson for it. */
@NullMarked
package io.corvid.credentials.health;

import org.jspecify.annotations.NullMarked;
