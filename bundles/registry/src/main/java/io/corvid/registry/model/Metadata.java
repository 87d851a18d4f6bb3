package io.corvid.registry.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What users attach to a schema. It is part of the schema's identity, and everything in it is sorted. */
public record Metadata(Map<String, Set<String>> tags, Map<String, String> properties, Set<String> sensitive) {
    /** Marks a version that was registered under a stated number. Look-ups ignore it. */
    private static final String VERSION = "confluent:version";

    private static final Metadata EMPTY = new Metadata(null, null, null);

    public Metadata(
            @Nullable Map<String, Set<String>> tags,
            @Nullable Map<String, String> properties,
            @Nullable Set<String> sensitive) {
        Map<String, Set<String>> sortedTags = new TreeMap<>(requireNonNullElse(tags, Map.of()));
        sortedTags.replaceAll((path, names) -> sorted(names));
        this.tags = Collections.unmodifiableMap(sortedTags);
        this.properties =
                Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(requireNonNullElse(properties, Map.of()))));
        this.sensitive = sorted(requireNonNullElse(sensitive, Set.of()));
    }

    private static Set<String> sorted(Set<String> names) {
        return Collections.unmodifiableSet(new TreeSet<>(names));
    }

    /** Both together; where they disagree, the second counts. */
    public static @Nullable Metadata merge(@Nullable Metadata under, @Nullable Metadata over) {
        if (under == null || over == null) {
            return under == null ? over : under;
        }
        Map<String, Set<String>> tags = new HashMap<>(under.tags);
        tags.putAll(over.tags);
        Map<String, String> properties = new HashMap<>(under.properties);
        properties.putAll(over.properties);
        Set<String> sensitive = new HashSet<>(under.sensitive);
        sensitive.addAll(over.sensitive);
        return new Metadata(tags, properties, sensitive);
    }

    public static Metadata numbered(@Nullable Metadata metadata, int version) {
        return requireNonNull(merge(metadata, new Metadata(null, Map.of(VERSION, Integer.toString(version)), null)));
    }

    /** Without the number that {@link #numbered} adds, and null if nothing else is there. */
    public static @Nullable Metadata unnumbered(@Nullable Metadata metadata) {
        if (metadata == null) {
            return null;
        }
        Map<String, String> properties = new HashMap<>(metadata.properties);
        properties.remove(VERSION);
        Metadata rest = new Metadata(metadata.tags, properties, metadata.sensitive);
        return rest.equals(EMPTY) ? null : rest;
    }
}
