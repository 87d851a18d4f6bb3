/** The journal's files. The command line reads them too, so this package needs neither OSGi nor logging. */
@NullMarked
package io.corvid.audit.journal;

import org.jspecify.annotations.NullMarked;
