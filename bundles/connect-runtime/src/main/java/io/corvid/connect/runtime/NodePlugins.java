package io.corvid.connect.runtime;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.connect.runtime.isolation.ClassLoaderFactory;
import org.apache.kafka.connect.runtime.isolation.PluginDiscoveryMode;
import org.apache.kafka.connect.runtime.isolation.PluginScanResult;
import org.apache.kafka.connect.runtime.isolation.PluginSource;
import org.apache.kafka.connect.runtime.isolation.ReparentedPlugins;

/** A worker's plugins: those that {@code plugin.discovery} finds in {@code plugin.path}, over a {@link ClassPath}. */
public class NodePlugins extends ReparentedPlugins {
    public NodePlugins(Map<String, String> worker, ClassPath classPath, ClassLoaderFactory loaders) {
        super(worker, classPath, loaders);
    }

    /** The constructor calls this. Its source for the class path would search the launcher's jars. */
    @Override
    public PluginScanResult initLoaders(Set<PluginSource> sources, PluginDiscoveryMode mode) {
        ClassPath classPath = (ClassPath) delegatingLoader().getParent();
        Set<PluginSource> users = new LinkedHashSet<>(classPath.librarySources());
        sources.stream().filter(PluginSource::isolated).forEach(users::add);
        return new PluginScanResult(List.of(
                super.initLoaders(users, users.isEmpty() ? PluginDiscoveryMode.SERVICE_LOAD : mode),
                super.initLoaders(classPath.bundleSources(), PluginDiscoveryMode.SERVICE_LOAD)));
    }
}
