/** The broker core on Kafka 3.9, the last release that has ZooKeeper mode and can migrate from it. */
@NullMarked
package io.corvid.broker.zk;

import org.jspecify.annotations.NullMarked;
