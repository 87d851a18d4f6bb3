/** Kafka's ACLs as an authorizer. */
@NullMarked
package io.corvid.authorizer.acl;

import org.jspecify.annotations.NullMarked;
