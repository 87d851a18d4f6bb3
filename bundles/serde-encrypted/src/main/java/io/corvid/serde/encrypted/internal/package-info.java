/** What can be known of an envelope without a key. The broker copies this package in; nothing here is promised. */
@NullMarked
package io.corvid.serde.encrypted.internal;

import org.jspecify.annotations.NullMarked;
