package io.corvid.platform.config;

import io.corvid.credentials.node.OwnRules;
import io.corvid.platform.secret.Placeholders;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node's settings: Corvid's keys and Kafka's, in layers of which the later wins. */
public record Settings(SortedMap<String, String> values) {
    public static final String PREFIX = "corvid.";
    public static final String PLUGIN_PREFIX = "corvid.plugin.";
    public static final String FEATURES = "corvid.features";
    public static final String AUTHORIZERS = "corvid.authorizers";
    public static final String PROFILES = "corvid.profiles";
    public static final String NETWORK_PLACEHOLDERS = "corvid.secrets.network.allowed";
    public static final Settings NONE = new Settings(new TreeMap<>());

    static final String USUAL_FEATURES = "broker";

    public Settings {
        values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
    }

    public Settings overriddenBy(Map<String, String> layer) {
        SortedMap<String, String> merged = new TreeMap<>(values);
        layer.forEach((key, value) -> merged.put(canonical(key), value.strip()));
        return new Settings(merged);
    }

    /** Our keys are the same in any letter case. What a plugin's key holds after the prefix is the plugin's. */
    public static String canonical(String typed) {
        String key = typed.strip();
        String lower = key.toLowerCase(Locale.ROOT);
        if (lower.startsWith(PLUGIN_PREFIX)) {
            return PLUGIN_PREFIX + key.substring(PLUGIN_PREFIX.length());
        }
        return lower.startsWith(PREFIX) ? lower : key;
    }

    public Map<String, String> kafka() {
        return values.entrySet().stream()
                .filter(setting -> !setting.getKey().startsWith(PREFIX))
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Kafka's own authorizers are served by the feature that makes the same decisions. */
    public Set<String> features() {
        Set<String> features =
                list(values.getOrDefault(FEATURES, USUAL_FEATURES).toLowerCase(Locale.ROOT));
        if (OwnRules.KAFKAS_AUTHORIZERS.contains(get("authorizer.class.name"))) {
            features.add("acl");
        }
        return features;
    }

    /** As they were typed: a bundle's name, or the end of one. */
    public Set<String> authorizers() {
        return list(values.getOrDefault(AUTHORIZERS, ""));
    }

    public Set<String> profiles() {
        return list(get(PROFILES).toLowerCase(Locale.ROOT));
    }

    public Settings withProfilesOf(Settings other) {
        Set<String> both = profiles();
        return both.addAll(other.profiles()) ? overriddenBy(Map.of(PROFILES, String.join(",", both))) : this;
    }

    /** Patterns of {@code name:reference}. */
    public Set<String> networkPlaceholders() {
        return list(get(NETWORK_PLACEHOLDERS));
    }

    /** In a setting that Kafka reads, its own providers keep their names. */
    public Placeholders placeholdersOf(String key) {
        boolean ours = key.startsWith(PREFIX) && !key.startsWith("corvid.client.");
        return new Placeholders(
                ours
                        ? Set.of()
                        : list(get(key.startsWith(PREFIX) ? "corvid.client.config.providers" : "config.providers")));
    }

    /** Empty if it is not set. */
    String get(String key) {
        return values.getOrDefault(key, "");
    }

    static Set<String> list(String text) {
        return Stream.of(text.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Leaves out the values, which may be secret. */
    @Override
    public String toString() {
        return values.keySet().toString();
    }
}
