/** Reads the files in which a node's settings come. */
@NullMarked
package io.corvid.credentials.config;

import org.jspecify.annotations.NullMarked;
