/** A bucket through the AWS SDK. */
@NullMarked
package io.corvid.s3.sdk;

import org.jspecify.annotations.NullMarked;
