/** Connect's plugins that come and go as bundles. */
@NullMarked
package io.corvid.connect.plugin;

import org.jspecify.annotations.NullMarked;
