/** What the serializers share with the command line. Not for applications: it may change in any release. */
@NullMarked
package io.corvid.serde.schema.internal;

import org.jspecify.annotations.NullMarked;
