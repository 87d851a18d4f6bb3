/** The record policies that hold a topic to its subject's schemas. */
@NullMarked
package io.corvid.registry.policy;

import org.jspecify.annotations.NullMarked;
