/** What guards a topic, and how it is brought to another cluster: ACLs, record policies and schemas. */
@NullMarked
package io.corvid.transfer.guard;

import org.jspecify.annotations.NullMarked;
