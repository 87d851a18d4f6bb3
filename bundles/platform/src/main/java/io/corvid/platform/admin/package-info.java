/** The admin socket, and the commands and routes that report on the node or change it. */
@NullMarked
package io.corvid.platform.admin;

import org.jspecify.annotations.NullMarked;
