/** The broker core as a component. */
@NullMarked
package io.corvid.broker;

import org.jspecify.annotations.NullMarked;
