/** Turns requests, their outcomes and failed logins into audit events. */
@NullMarked
package io.corvid.broker.engine.audit;

import org.jspecify.annotations.NullMarked;
