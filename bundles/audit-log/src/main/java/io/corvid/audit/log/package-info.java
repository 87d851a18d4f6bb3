/** The provider {@code audit-log}. */
@NullMarked
package io.corvid.audit.log;

import org.jspecify.annotations.NullMarked;
