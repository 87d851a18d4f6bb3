/** The provider {@code audit-http}. */
@NullMarked
package io.corvid.audit.http;

import org.jspecify.annotations.NullMarked;
