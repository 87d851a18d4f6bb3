/** The Connect worker of a flow, and the task that copies its records. */
@NullMarked
package io.corvid.mirror.worker;

import org.jspecify.annotations.NullMarked;
