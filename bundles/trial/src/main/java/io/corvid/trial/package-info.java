/** Certificates and a KDC, with which a lone node on loopback can try the secure profiles. */
@NullMarked
package io.corvid.trial;

import org.jspecify.annotations.NullMarked;
