/**
 * JSON Schema, drafts 4, 6 and 7. everit judges single values. References and the descent into a record are ours,
 * because everit would fetch the former and puts no bound on the latter.
 */
@NullMarked
package io.corvid.registry.json;

import org.jspecify.annotations.NullMarked;
