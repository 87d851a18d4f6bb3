package io.corvid.connect.plugin;

import java.util.List;
import java.util.Objects;
import org.apache.kafka.connect.runtime.isolation.DelegatingClassLoader;
import org.apache.kafka.connect.runtime.isolation.PluginDesc;
import org.apache.kafka.connect.runtime.isolation.VersionedPluginLoadingException;
import org.apache.maven.artifact.versioning.VersionRange;
import org.jspecify.annotations.Nullable;

/** Finds a plugin where Connect would, and else in the bundle that offers it now. */
final class BundleAwareLoader extends DelegatingClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final PluginBundles bundles;

    BundleAwareLoader(ClassLoader classPath, PluginBundles bundles) {
        super(classPath);
        this.bundles = bundles;
    }

    @Override
    protected Class<?> loadVersionedPluginClass(String name, @Nullable VersionRange range, boolean resolve)
            throws ClassNotFoundException {
        try {
            return super.loadVersionedPluginClass(name, range, resolve);
        } catch (ClassNotFoundException notStock) {
            PluginDesc<?> plugin = Objects.requireNonNull(
                    bundles.offering(name).orElseThrow(() -> notStock).byName().get(name));
            if (range != null && !range.containsVersion(plugin.encodedVersion())) {
                throw new VersionedPluginLoadingException(
                        "The bundle of " + name + " has version " + plugin.version() + ", not " + range,
                        List.of(plugin.version()));
            }
            return plugin.pluginClass();
        }
    }
}
