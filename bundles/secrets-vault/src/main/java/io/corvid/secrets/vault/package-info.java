/** The node's use of Vault: placeholders, and its own certificate. */
@NullMarked
package io.corvid.secrets.vault;

import org.jspecify.annotations.NullMarked;
