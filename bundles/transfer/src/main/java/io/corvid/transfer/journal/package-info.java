/** State that is kept in a compacted topic. */
@NullMarked
package io.corvid.transfer.journal;

import org.jspecify.annotations.NullMarked;
