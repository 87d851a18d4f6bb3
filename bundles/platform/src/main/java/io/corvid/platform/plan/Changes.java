package io.corvid.platform.plan;

import io.corvid.platform.config.Settings;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Version;

/**
 * What commands have changed on this node. It outlives the process and the release.
 *
 * @param settings those of {@code config set}
 * @param features true for each feature that was installed and false for each that was uninstalled
 * @param bundles the jars that were installed, by symbolic name
 * @param authorizers the plugins that stay required, even without their jars, until they are uninstalled
 */
public record Changes(
        Map<String, String> settings,
        Map<String, Boolean> features,
        Map<String, Installed> bundles,
        Set<String> authorizers) {
    public static final Changes NONE = new Changes(Map.of(), Map.of(), Map.of(), Set.of());

    /**
     * A jar that was installed at run time.
     *
     * @param file its name in the data directory
     * @param replaced the version that the installation shipped at that time, if any
     */
    public record Installed(String file, @Nullable String replaced) {

        /**
         * An upgrade supersedes a replacement once it ships that version or a later one. With no upgrade, even a
         * replacement by an older version stays: someone chose it.
         */
        public boolean isSupersededBy(Version shipped, Version own) {
            boolean upgraded = replaced == null || shipped.compareTo(Version.parseVersion(replaced)) > 0;
            return upgraded && shipped.compareTo(own) >= 0;
        }
    }

    public Changes {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        features = Collections.unmodifiableMap(new TreeMap<>(features));
        bundles = Collections.unmodifiableMap(new TreeMap<>(bundles));
        authorizers = Collections.unmodifiableSet(new TreeSet<>(authorizers));
    }

    /** A null value unsets. A whole list of features replaces earlier changes to single ones. */
    public Changes withSetting(String key, @Nullable String value) {
        return new Changes(
                with(settings, key, value), key.equals(Settings.FEATURES) ? Map.of() : features, bundles, authorizers);
    }

    /** A null leaves the feature to the configuration. */
    public Changes withFeature(String name, @Nullable Boolean wanted) {
        return new Changes(settings, with(features, name, wanted), bundles, authorizers);
    }

    public Changes withBundle(String name, @Nullable Installed jar) {
        return new Changes(settings, features, with(bundles, name, jar), authorizers);
    }

    public Changes withAuthorizers(Set<String> names) {
        return new Changes(settings, features, bundles, names);
    }

    private static <V> Map<String, V> with(Map<String, V> map, String key, @Nullable V value) {
        Map<String, V> changed = new HashMap<>(map);
        changed.compute(key, (unused, old) -> value);
        return changed;
    }
}
