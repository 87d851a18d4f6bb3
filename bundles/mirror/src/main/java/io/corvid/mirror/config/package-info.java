/** Reads mm2.properties. */
@NullMarked
package io.corvid.mirror.config;

import org.jspecify.annotations.NullMarked;
