package io.corvid.boot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The unpacked archive. Nothing is ever written here. */
public record Installation(Path home) {
    private static final String FEATURE_SUFFIX = ".bndrun";

    /** Whether the bundle with this location is as the archive shipped it, and so no stranger's code. */
    public static boolean hasShipped(String location) {
        return location.startsWith("BUILT_IN:");
    }

    public Path defaultConfigFile() {
        return home.resolve("config/corvid.properties");
    }

    public Path loggingConfigFile() {
        return home.resolve("config/log4j2.properties");
    }

    /** The built-in bundles by symbolic name; of two versions, the newer. */
    public Map<String, BundleJar> bundles() throws IOException {
        Map<String, BundleJar> bundles = new TreeMap<>();
        for (Path file : list("bundles", ".jar")) {
            BundleJar jar = BundleJar.read(file);
            bundles.merge(jar.name(), jar, BundleJar::newer);
        }
        return bundles;
    }

    public List<Path> pluginFiles() throws IOException {
        return list("plugins", ".jar");
    }

    /** Every feature by name, {@link Feature#CORE} and {@link Feature#BASE} included. */
    public Map<String, Feature> features() throws IOException {
        Map<String, Feature> features = new TreeMap<>();
        for (Path file : list("features", FEATURE_SUFFIX)) {
            String fileName = file.getFileName().toString();
            String name = fileName.substring(0, fileName.length() - FEATURE_SUFFIX.length());
            features.put(name, Feature.parse(name, Files.readString(file)));
        }
        return features;
    }

    private List<Path> list(String folder, String suffix) throws IOException {
        Path directory = home.resolve(folder);
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
