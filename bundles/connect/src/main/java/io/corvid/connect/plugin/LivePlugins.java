package io.corvid.connect.plugin;

import io.corvid.connect.runtime.ClassPath;
import io.corvid.connect.runtime.NodePlugins;
import io.corvid.kafka.FallbackLoader;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.kafka.connect.runtime.isolation.ClassLoaderFactory;
import org.apache.kafka.connect.runtime.isolation.DelegatingClassLoader;
import org.apache.kafka.connect.runtime.isolation.LoaderSwap;
import org.apache.kafka.connect.runtime.isolation.PluginClassLoader;
import org.apache.kafka.connect.runtime.isolation.PluginDesc;
import org.apache.kafka.connect.runtime.isolation.PluginScanResult;
import org.apache.kafka.connect.runtime.isolation.PluginType;
import org.apache.kafka.connect.sink.SinkConnector;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.HeaderConverter;
import org.apache.kafka.connect.transforms.Transformation;
import org.apache.kafka.connect.transforms.predicates.Predicate;
import org.apache.maven.artifact.versioning.VersionRange;
import org.jspecify.annotations.Nullable;

/**
 * A worker's plugins, with those of the bundles that are active now.
 *
 * <p>Kafka finds classes by {@code Class.forName} on the context class loader, and the JVM remembers the answer for as
 * long as that loader lives. So no thread gets a lasting loader as its context, only an empty child of one, and those
 * children are made anew whenever a bundle comes or goes.
 */
public final class LivePlugins extends NodePlugins {
    private final PluginBundles bundles;
    private volatile Map<ClassLoader, ClassLoader> views = new ConcurrentHashMap<>();
    private volatile Map<ClassLoader, PluginClassLoader> bridges = new ConcurrentHashMap<>();

    private static final class View extends ClassLoader {
        static {
            registerAsParallelCapable();
        }

        View(ClassLoader lasting) {
            super(lasting);
        }
    }

    public LivePlugins(Map<String, String> worker, ClassPath classPath, PluginBundles bundles) {
        super(worker, classPath, new ClassLoaderFactory() {
            @Override
            public DelegatingClassLoader newDelegatingClassLoader(ClassLoader parent) {
                return new BundleAwareLoader(parent, bundles);
            }
        });
        this.bundles = bundles;
    }

    /** Lets go of the classes that have been found so far. */
    public void renew() {
        bridges = new ConcurrentHashMap<>();
        views = new ConcurrentHashMap<>();
    }

    /** A context class loader for the worker's own threads, until the next {@link #renew}. */
    public ClassLoader context() {
        return view(delegatingLoader());
    }

    private ClassLoader view(ClassLoader loader) {
        return loader instanceof View ? loader : views.computeIfAbsent(loader, View::new);
    }

    /** A bundle sees only what it imports. Its context also finds serializers, login modules and other plugins. */
    private ClassLoader bridged(ClassLoader loader) {
        for (PluginBundle bundle : bundles.present()) {
            if (bundle.loader().equals(loader)) {
                return bridges.computeIfAbsent(
                        loader,
                        own -> new PluginClassLoader(
                                location(bundle), new URL[0], new FallbackLoader(own, delegatingLoader())));
            }
        }
        return loader;
    }

    private static URL location(PluginBundle bundle) {
        try {
            return Path.of("/", bundle.name()).toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public LoaderSwap withClassLoader(ClassLoader loader) {
        return super.withClassLoader(view(bridged(loader)));
    }

    @Override
    public Function<ClassLoader, LoaderSwap> safeLoaderSwapper() {
        return super.safeLoaderSwapper().compose(this::bridged);
    }

    @Override
    public ClassLoader connectorLoader(String classOrAlias, @Nullable VersionRange range) {
        ClassLoader stock = super.connectorLoader(classOrAlias, range);
        return stock instanceof PluginClassLoader
                ? stock
                : bundles.offering(classOrAlias)
                        .map(bundle -> bridged(bundle.loader()))
                        .orElse(stock);
    }

    @Override
    public @Nullable String pluginVersion(
            @Nullable String classOrAlias, @Nullable ClassLoader source, PluginType... types) {
        return Optional.ofNullable(super.pluginVersion(classOrAlias, source, types))
                .or(() -> Optional.ofNullable(classOrAlias)
                        .flatMap(bundles::offering)
                        .map(bundle -> bundle.byName().get(classOrAlias))
                        .map(PluginDesc::version))
                .orElse(null);
    }

    @Override
    public Set<PluginDesc<SinkConnector>> sinkConnectors() {
        return withBundles(super.sinkConnectors(), PluginScanResult::sinkConnectors);
    }

    @Override
    public Set<PluginDesc<SourceConnector>> sourceConnectors() {
        return withBundles(super.sourceConnectors(), PluginScanResult::sourceConnectors);
    }

    @Override
    public Set<PluginDesc<Converter>> converters() {
        return withBundles(super.converters(), PluginScanResult::converters);
    }

    @Override
    public Set<PluginDesc<HeaderConverter>> headerConverters() {
        return withBundles(super.headerConverters(), PluginScanResult::headerConverters);
    }

    @Override
    public Set<PluginDesc<Transformation<?>>> transformations() {
        return withBundles(super.transformations(), PluginScanResult::transformations);
    }

    @Override
    public Set<PluginDesc<Predicate<?>>> predicates() {
        return withBundles(super.predicates(), PluginScanResult::predicates);
    }

    private <T> Set<PluginDesc<T>> withBundles(
            Set<PluginDesc<T>> stock, Function<PluginScanResult, Set<PluginDesc<T>>> ofType) {
        Set<PluginDesc<T>> all = new TreeSet<>(stock);
        bundles.present().forEach(bundle -> all.addAll(ofType.apply(bundle.plugins())));
        return all;
    }
}
