package io.corvid.connect.runtime;

import io.corvid.kafka.FallbackLoader;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.connect.runtime.isolation.PluginSource;

/**
 * Stands for a stock worker's class path: the JDK, Connect, Kafka, {@code libs/}, and the bundle that runs the worker.
 * Connect takes a plugin only from the very loader that defined it, so each part is a source of its own.
 */
public final class ClassPath extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final URLClassLoader libs;
    private final List<ClassLoader> bundles;

    /** The parent of {@code libs} finds the JDK and the {@code runtimes}. */
    public ClassPath(List<ClassLoader> runtimes, URLClassLoader libs, ClassLoader caller) {
        super(new FallbackLoader(libs, caller));
        this.libs = libs;
        bundles = Stream.concat(runtimes.stream(), Stream.of(caller)).toList();
    }

    /** Their plugins all have manifests. */
    Set<PluginSource> bundleSources() {
        return bundles.stream().map(bundle -> source(bundle)).collect(Collectors.toSet());
    }

    List<PluginSource> librarySources() {
        return libs.getURLs().length == 0 ? List.of() : List.of(source(libs, libs.getURLs()));
    }

    private static PluginSource source(ClassLoader loader, URL... jars) {
        return new PluginSource(null, PluginSource.Type.CLASSPATH, loader, jars);
    }
}
