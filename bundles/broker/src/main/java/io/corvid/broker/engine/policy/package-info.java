/** Shows produced records to their topics' policies, and keeps which topic has which. */
@NullMarked
package io.corvid.broker.engine.policy;

import org.jspecify.annotations.NullMarked;
