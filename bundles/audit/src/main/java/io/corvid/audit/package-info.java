/** Records acts in the journal, and delivers its events to the providers. */
@NullMarked
package io.corvid.audit;

import org.jspecify.annotations.NullMarked;
