package org.apache.kafka.connect.runtime.isolation;

import java.util.Map;

/** Opens the one constructor of {@link Plugins} that takes the class path, which Kafka keeps to this package. */
public abstract class ReparentedPlugins extends Plugins {
    protected ReparentedPlugins(Map<String, String> worker, ClassLoader classPath, ClassLoaderFactory loaders) {
        super(worker, classPath, loaders);
    }
}
