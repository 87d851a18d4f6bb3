/** The table of routes, a class for each page. */
@NullMarked
package io.corvid.console.api;

import org.jspecify.annotations.NullMarked;
