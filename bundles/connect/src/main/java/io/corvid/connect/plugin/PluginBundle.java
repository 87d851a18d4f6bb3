package io.corvid.connect.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.credentials.Causes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.kafka.connect.runtime.isolation.PluginDesc;
import org.apache.kafka.connect.runtime.isolation.PluginScanResult;
import org.apache.kafka.connect.runtime.isolation.PluginSource;
import org.apache.kafka.connect.runtime.isolation.PluginUtils;
import org.apache.kafka.connect.runtime.isolation.ServiceLoaderScanner;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The plugins of one revision of a bundle.
 *
 * @param byName each under its class's name and its aliases
 * @param unusable the classes that its manifests list in vain
 */
public record PluginBundle(
        String name,
        ClassLoader loader,
        PluginScanResult plugins,
        Map<String, PluginDesc<?>> byName,
        Set<String> unusable) {
    private static final Logger LOG = LoggerFactory.getLogger(PluginBundle.class);
    private static final String SERVICES = "META-INF/services";
    private static final String MANIFESTS = "org.apache.kafka.connect.*";

    /** Those in the jars that it embeds count too. */
    static Collection<String> manifests(Bundle bundle) {
        return bundle.adapt(BundleWiring.class).listResources(SERVICES, MANIFESTS, BundleWiring.LISTRESOURCES_LOCAL);
    }

    /** It makes an instance of each plugin, as Connect does. */
    static PluginBundle scan(Bundle bundle) {
        ClassLoader loader = bundle.adapt(BundleWiring.class).getClassLoader();
        PluginScanResult plugins = discover(bundle.getSymbolicName(), loader);
        Map<String, PluginDesc<?>> byName = new HashMap<>();
        plugins.forEach(plugin -> byName.put(plugin.className(), plugin));
        Set<String> unusable = listed(bundle, loader);
        unusable.removeAll(byName.keySet());
        PluginUtils.computeAliases(plugins)
                .forEach((alias, full) -> byName.putIfAbsent(alias, Objects.requireNonNull(byName.get(full))));
        return new PluginBundle(bundle.getSymbolicName(), loader, plugins, Map.copyOf(byName), unusable);
    }

    private static PluginScanResult discover(String name, ClassLoader loader) {
        Thread thread = Thread.currentThread();
        ClassLoader context = thread.getContextClassLoader();
        // The platform's threads have none, which Kafka's scanner does not expect.
        thread.setContextClassLoader(loader);
        try {
            return new ServiceLoaderScanner()
                    .discoverPlugins(
                            Set.of(new PluginSource(Path.of(name), PluginSource.Type.SINGLE_JAR, loader, new URL[0])));
        } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
            LOG.warn("The plugins of {} cannot be loaded: {}", name, Causes.of(e));
            return new PluginScanResult(List.of());
        } finally {
            thread.setContextClassLoader(context);
        }
    }

    private static Set<String> listed(Bundle bundle, ClassLoader loader) {
        Set<String> classes = new TreeSet<>();
        for (String manifest : manifests(bundle)) {
            loader.resources(manifest)
                    .flatMap(file -> read(file).lines())
                    .map(line -> line.replaceFirst("#.*", "").strip())
                    .filter(line -> !line.isEmpty())
                    .forEach(classes::add);
        }
        return classes;
    }

    private static String read(URL file) {
        try (InputStream in = file.openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether the settings name one of its plugins, be it only as another plugin's delegate. */
    public boolean isNamedIn(Map<String, String> settings) {
        return settings.values().stream()
                .filter(Objects::nonNull)
                .flatMap(value -> Stream.of(value.split(",", -1)))
                .anyMatch(value -> byName.containsKey(value.strip()));
    }
}
