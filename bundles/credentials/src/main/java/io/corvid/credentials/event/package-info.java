/** The types of Corvid's own audit events. */
@NullMarked
package io.corvid.credentials.event;

import org.jspecify.annotations.NullMarked;
