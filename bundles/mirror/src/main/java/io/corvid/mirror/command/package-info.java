/** corvid mirror status, failover and acknowledge. */
@NullMarked
package io.corvid.mirror.command;

import org.jspecify.annotations.NullMarked;
