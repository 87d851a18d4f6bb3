/** A client of Vault that needs neither a framework nor Kafka. */
@NullMarked
package io.corvid.secrets.vault.client;

import org.jspecify.annotations.NullMarked;
