package io.corvid.platform.plan;

import static java.util.stream.Collectors.toSet;

import io.corvid.boot.BundleJar;
import io.corvid.platform.config.KnownKeys;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What should run, the core aside.
 *
 * @param bundles by symbolic name, in the order in which they start
 * @param configurations the settings that components receive, by PID
 * @param keys what is known of those settings, for the values that have yet to be resolved
 * @param authorizers the bundles without whose authorizers no client is served, also if they are not there
 */
public record Plan(
        Set<String> features,
        Map<String, Entry> bundles,
        Map<String, Map<String, String>> configurations,
        KnownKeys keys,
        Set<String> authorizers) {
    public static final Plan EMPTY = new Plan(Set.of(), Map.of(), Map.of(), new KnownKeys(List.of()), Set.of());

    /**
     * A bundle that should run.
     *
     * @param feature the first feature that needs it, if any does
     */
    public record Entry(Candidate candidate, @Nullable String feature) {
        /** Whether the node cannot do without it. */
        public boolean isRequired() {
            return feature != null;
        }

        public BundleJar jar() {
            return candidate.jar();
        }
    }

    public boolean requires(String bundle) {
        Entry entry = bundles.get(bundle);
        return entry != null && entry.isRequired();
    }

    /** The bundles of this plan that the other one lacks, or takes from another file. */
    public Set<String> bundlesNotIn(Plan other) {
        Set<String> names = new LinkedHashSet<>();
        bundles.forEach((name, entry) -> {
            Entry counterpart = other.bundles.get(name);
            if (counterpart == null || !counterpart.jar().equals(entry.jar())) {
                names.add(name);
            }
        });
        return names;
    }

    public Set<String> pidsChangedFrom(Plan other) {
        return Stream.concat(configurations.keySet().stream(), other.configurations.keySet().stream())
                .filter(pid -> !Objects.equals(configurations.get(pid), other.configurations.get(pid)))
                .collect(toSet());
    }
}
