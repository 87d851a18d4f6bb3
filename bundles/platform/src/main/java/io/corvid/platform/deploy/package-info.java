/** Makes the OSGi framework match a plan. */
@NullMarked
package io.corvid.platform.deploy;

import org.jspecify.annotations.NullMarked;
