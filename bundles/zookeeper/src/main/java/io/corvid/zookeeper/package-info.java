/** Runs Apache ZooKeeper, for clusters in ZooKeeper mode. */
@NullMarked
package io.corvid.zookeeper;

import org.jspecify.annotations.NullMarked;
