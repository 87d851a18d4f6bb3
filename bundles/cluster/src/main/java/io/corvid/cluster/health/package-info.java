/** Judges a cluster's health, and whether a node may stop. It does no I/O. */
@NullMarked
package io.corvid.cluster.health;

import org.jspecify.annotations.NullMarked;
