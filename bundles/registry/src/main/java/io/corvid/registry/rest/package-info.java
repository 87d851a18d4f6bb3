/** The registry's HTTP protocol. */
@NullMarked
package io.corvid.registry.rest;

import org.jspecify.annotations.NullMarked;
