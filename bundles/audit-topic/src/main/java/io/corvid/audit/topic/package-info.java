/** The provider {@code audit-topic}. */
@NullMarked
package io.corvid.audit.topic;

import org.jspecify.annotations.NullMarked;
