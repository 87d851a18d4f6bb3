/** Logins, rights and audit on Kafka's REST server. */
@NullMarked
package io.corvid.connect.rest;

import org.jspecify.annotations.NullMarked;
