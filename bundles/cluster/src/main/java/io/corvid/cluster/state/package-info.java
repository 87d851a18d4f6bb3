/** The cluster at one moment, and the questions that find it out. */
@NullMarked
package io.corvid.cluster.state;

import org.jspecify.annotations.NullMarked;
