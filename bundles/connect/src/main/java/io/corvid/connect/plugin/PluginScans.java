package io.corvid.connect.plugin;

import io.corvid.connect.runtime.ClassPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Scans {@code plugin.path} again only if it has changed. A JDBC driver among the plugins keeps all of a scan's classes
 * for ever, so a worker that fails each time it starts would fill the node's memory. It is for one thread.
 */
public final class PluginScans {
    /** A plugin is a jar, or a folder of them with folders such as {@code lib}. */
    private static final int DEPTH = 4;

    private final ClassPath classPath;
    private final PluginBundles bundles;
    private List<String> scanned = List.of();
    private @Nullable LivePlugins plugins;

    public PluginScans(ClassPath classPath, PluginBundles bundles) {
        this.classPath = classPath;
        this.bundles = bundles;
    }

    public PluginBundles bundles() {
        return bundles;
    }

    public LivePlugins pluginsOf(Map<String, String> worker) throws IOException {
        List<String> present = fingerprint(worker);
        if (plugins == null || !present.equals(scanned)) {
            plugins = new LivePlugins(worker, classPath, bundles);
            scanned = present;
        }
        plugins.renew();
        return plugins;
    }

    static List<String> fingerprint(Map<String, String> worker) throws IOException {
        List<String> lines = new ArrayList<>(List.of(worker.getOrDefault("plugin.discovery", "")));
        for (String location : worker.getOrDefault("plugin.path", "").split(",", -1)) {
            Path root = Path.of(location.strip());
            if (!location.isBlank() && Files.isDirectory(root)) {
                try (Stream<Path> files = Files.walk(root, DEPTH, FileVisitOption.FOLLOW_LINKS)) {
                    files.sorted().map(Path::toFile).forEach(file -> lines.add(file + " " + file.lastModified()));
                } catch (UncheckedIOException unreadable) {
                    // Kafka's scan names it in the log, and goes on too.
                    lines.add(unreadable.toString());
                }
            }
        }
        return lines;
    }
}
