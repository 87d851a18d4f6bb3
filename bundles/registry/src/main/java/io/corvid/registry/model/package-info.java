/** What the registry knows, and the changes that make it. */
@NullMarked
package io.corvid.registry.model;

import org.jspecify.annotations.NullMarked;
