/** What the platform reads from the installation and keeps in the data directory. */
@NullMarked
package io.corvid.platform.store;

import org.jspecify.annotations.NullMarked;
