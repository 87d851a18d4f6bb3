package io.corvid.platform.plan;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.corvid.api.command.CommandException;
import io.corvid.boot.Feature;
import io.corvid.platform.config.KnownKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Everything that the node could run.
 *
 * @param builtIn the jars of {@code bundles/}, by symbolic name
 * @param plugins those of {@code plugins/}
 * @param installed those that commands installed
 */
public record Catalog(
        Map<String, Feature> features,
        Map<String, Candidate> builtIn,
        Map<String, Candidate> plugins,
        Map<String, Candidate> installed) {

    public Catalog {
        features = Map.copyOf(features);
        builtIn = Map.copyOf(builtIn);
        plugins = Map.copyOf(plugins);
        installed = Map.copyOf(installed);
    }

    /** What the installation offers under a name. A jar in {@code plugins/} yields to a newer built-in one. */
    public Optional<Candidate> shipped(String name) {
        return Stream.of(plugins.get(name), builtIn.get(name))
                .filter(Objects::nonNull)
                .max(comparing(candidate -> candidate.jar().version()));
    }

    public Optional<Candidate> chosen(String name) {
        return Optional.ofNullable(installed.get(name)).or(() -> shipped(name));
    }

    /** The bundles that belong to no feature. */
    public SortedSet<String> strangers() {
        SortedSet<String> names = new TreeSet<>(plugins.keySet());
        names.addAll(installed.keySet());
        names.removeAll(builtIn.keySet());
        return names;
    }

    public List<String> bundlesOf(String feature) {
        return Optional.ofNullable(features.get(feature)).map(Feature::bundles).orElse(List.of());
    }

    public boolean isCore(String name) {
        return bundlesOf(Feature.CORE).contains(name);
    }

    public List<Feature> optionalFeatures() {
        return features.values().stream()
                .filter(Feature::isOptional)
                .sorted(comparing(Feature::name))
                .toList();
    }

    public Feature feature(String name) throws CommandException {
        Feature feature = features.get(name.strip().toLowerCase(Locale.ROOT));
        if (feature == null || !feature.isOptional()) {
            throw new CommandException("There is no feature \"" + name + "\". This release has: "
                    + optionalFeatures().stream().map(Feature::name).collect(joining(", ")) + ".");
        }
        return feature;
    }

    public KnownKeys knownKeys() {
        return new KnownKeys(Stream.of(builtIn, plugins, installed)
                .flatMap(candidates -> candidates.values().stream())
                .flatMap(candidate -> candidate.keys().stream())
                .toList());
    }

    public Catalog with(Candidate candidate) {
        Map<String, Candidate> changed = new HashMap<>(installed);
        changed.put(candidate.name(), candidate);
        return new Catalog(features, builtIn, plugins, changed);
    }

    /** Forgets all but the built-in jar of a name. */
    public Catalog without(String name) {
        return new Catalog(features, builtIn, without(plugins, name), without(installed, name));
    }

    private static Map<String, Candidate> without(Map<String, Candidate> candidates, String name) {
        Map<String, Candidate> rest = new HashMap<>(candidates);
        rest.remove(name);
        return rest;
    }
}
