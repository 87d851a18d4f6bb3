package io.corvid.audit;

import io.corvid.api.access.NamePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Patterns of names, of which those that start with {@code !} exclude. With no others, all the rest is included. */
record Filter(List<NamePattern> included, List<NamePattern> excluded) {
    static final Filter ALL = new Filter(List.of(), List.of());

    static Filter parse(String text, String separator) {
        List<NamePattern> included = new ArrayList<>();
        List<NamePattern> excluded = new ArrayList<>();
        Stream.of(text.split(separator, -1))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .forEach(entry -> {
                    if (entry.startsWith("!")) {
                        excluded.add(NamePattern.of(entry.substring(1).strip()));
                    } else {
                        included.add(NamePattern.of(entry));
                    }
                });
        return new Filter(List.copyOf(included), List.copyOf(excluded));
    }

    boolean accepts(String name) {
        return (included.isEmpty() || matches(included, name)) && !matches(excluded, name);
    }

    private static boolean matches(List<NamePattern> patterns, String name) {
        return patterns.stream().anyMatch(pattern -> pattern.matches(name));
    }
}
