package io.corvid.platform.plan;

import io.corvid.api.command.CommandException;
import io.corvid.boot.Feature;
import io.corvid.platform.config.ClearSecrets;
import io.corvid.platform.config.KnownKeys;
import io.corvid.platform.config.Profiles;
import io.corvid.platform.config.Settings;
import io.corvid.platform.plan.Changes.Installed;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what a node runs. Each command is a step from one intent to the next.
 *
 * @param started the settings of the file and of {@code --set}
 */
public record Intent(Catalog catalog, Settings started, Changes changes) {

    public Settings settings() {
        return started.overriddenBy(changes.settings());
    }

    public Plan plan() throws CommandException {
        Set<String> features = new TreeSet<>(settings().features());
        changes.features().forEach((name, wanted) -> {
            if (wanted) {
                features.add(name);
            } else {
                features.remove(name);
            }
        });
        for (String feature : features) {
            catalog.feature(feature);
        }
        Engines.check(features);
        Map<String, Plan.Entry> bundles = new LinkedHashMap<>();
        // The base starts first, so that a taken HTTP port stops the node before Kafka opens its storage.
        add(bundles, catalog.bundlesOf(Feature.BASE), Feature.BASE);
        Map<String, String> switches = new TreeMap<>();
        for (String feature : features) {
            catalog.feature(feature).switches().forEach(key -> switches.put(key, "true"));
            add(bundles, catalog.feature(feature).bundles(), feature);
        }
        add(bundles, catalog.strangers(), null);
        KnownKeys keys = catalog.knownKeys();
        Map<String, Map<String, String>> configurations =
                keys.configurations(settings().overriddenBy(switches));
        return new Plan(features, inStartOrder(bundles), configurations, keys, authorizers(bundles));
    }

    /** Whatever the others' settings refer to comes first. */
    private static Map<String, Plan.Entry> inStartOrder(Map<String, Plan.Entry> bundles) {
        Map<String, Plan.Entry> ordered = new LinkedHashMap<>();
        bundles.forEach((name, entry) -> {
            if (entry.candidate().secretProvider()) {
                ordered.put(name, entry);
            }
        });
        bundles.forEach((name, entry) -> {
            if (Profiles.TRIAL_FEATURE.equals(entry.feature())) {
                ordered.put(name, entry);
            }
        });
        ordered.putAll(bundles);
        return ordered;
    }

    private Set<String> authorizers(Map<String, Plan.Entry> bundles) {
        Set<String> names = new TreeSet<>(changes.authorizers());
        bundles.values().stream()
                .map(Plan.Entry::candidate)
                .filter(Candidate::authorizer)
                .map(Candidate::name)
                .forEach(names::add);
        for (String typed : settings().authorizers()) {
            List<String> matches = matching(typed, bundles.keySet());
            names.addAll(matches.isEmpty() ? List.of(typed) : matches);
        }
        return names;
    }

    /** Notes the plugins that declare an authorizer, and those among {@code seen} that have published one. */
    public Intent rememberingAuthorizers(Set<String> seen) {
        Set<String> names = new TreeSet<>(changes.authorizers());
        catalog.strangers().stream()
                .filter(name -> seen.contains(name)
                        || catalog.chosen(name).filter(Candidate::authorizer).isPresent())
                .forEach(names::add);
        return new Intent(catalog, started, changes.withAuthorizers(names));
    }

    private void add(Map<String, Plan.Entry> bundles, Collection<String> names, @Nullable String feature)
            throws CommandException {
        for (String name : names) {
            if (!catalog.isCore(name)) {
                Candidate candidate = catalog.chosen(name)
                        .orElseThrow(() -> new CommandException(
                                "The installation lacks the bundle " + name + ". Unpack the archive again."));
                bundles.putIfAbsent(name, new Plan.Entry(candidate, feature));
            }
        }
    }

    /** Refuses settings with which the node would not start. */
    public void check() throws CommandException {
        checkKeys();
        Profiles.refuseClear(settings(), ClearSecrets.in(settings().values()));
        plan();
    }

    public void checkKeys() throws CommandException {
        KnownKeys keys = catalog.knownKeys();
        for (String key : started.values().keySet()) {
            keys.check(key);
        }
    }

    public Intent withSetting(String typedKey, String value) throws CommandException {
        String key = Settings.canonical(typedKey);
        catalog.knownKeys().check(key);
        if (!key.startsWith(Settings.PREFIX)) {
            throw new CommandException(key + " is Kafka's setting, and this command changes only corvid.* keys. "
                    + "Use bin/kafka-configs.sh, or edit the file and start the node again.");
        }
        if (Profiles.isReadAtStart(key)) {
            throw new CommandException(
                    key + " is read only when the process starts. Put it in the file, and start the node again.");
        }
        Profiles.refuseClear(settings(), ClearSecrets.in(Map.of(key, value)));
        return new Intent(catalog, started, changes.withSetting(key, value.strip()));
    }

    public Intent withoutSetting(String typedKey) throws CommandException {
        String key = Settings.canonical(typedKey);
        if (!changes.settings().containsKey(key)) {
            throw new CommandException(key + " was not set by 'config set'. 'corvid status' lists the keys that were.");
        }
        return new Intent(catalog, started, changes.withSetting(key, null));
    }

    public Intent withFeature(String typedName, boolean wanted) throws CommandException {
        String name = catalog.feature(typedName).name();
        boolean asConfigured = settings().features().contains(name) == wanted;
        return new Intent(catalog, started, changes.withFeature(name, asConfigured ? null : wanted));
    }

    public Intent withBundle(Candidate candidate) throws CommandException {
        String name = candidate.name();
        refuseCore(name);
        if (catalog.builtIn().containsKey(name) && !plan().requires(name)) {
            throw new CommandException(name + " belongs to a feature that this node does not run. "
                    + "Install that first: see 'corvid feature list'.");
        }
        String replaced = catalog.shipped(name)
                .map(shipped -> shipped.jar().version().toString())
                .orElse(null);
        Installed record = new Installed(candidate.jar().file().getFileName().toString(), replaced);
        return new Intent(catalog.with(candidate), started, changes.withBundle(name, record));
    }

    public Intent withoutBundle(String name) throws CommandException {
        if (catalog.builtIn().containsKey(name)) {
            throw new CommandException(name + " is part of a feature or of the platform, so it can be replaced but "
                    + "not uninstalled. Use 'corvid feature uninstall', or install its jar from bundles/ again.");
        }
        Set<String> authorizers = new TreeSet<>(changes.authorizers());
        authorizers.remove(name);
        return new Intent(
                catalog.without(name), started, changes.withBundle(name, null).withAuthorizers(authorizers));
    }

    public void refuseCore(String name) throws CommandException {
        if (catalog.isCore(name)) {
            throw new CommandException(name + " is part of the platform's core, which changes only with a new process. "
                    + "Stop the node and start it from the new archive.");
        }
    }

    /** Finds a bundle by its symbolic name, or by the end of it: {@code broker}, {@code kafka-runtime}. */
    public String bundleNamed(String typed) throws CommandException {
        SortedSet<String> names = new TreeSet<>(plan().bundles().keySet());
        names.addAll(catalog.bundlesOf(Feature.CORE));
        names.addAll(changes.bundles().keySet());
        names.addAll(changes.authorizers());
        List<String> matches = matching(typed, names);
        if (matches.size() > 1) {
            throw new CommandException(
                    "\"" + typed + "\" could be " + String.join(" or ", matches) + ". Give the whole name.");
        }
        if (matches.isEmpty()) {
            throw new CommandException("No bundle is named \"" + typed + "\". See 'corvid bundle list'.");
        }
        return matches.get(0);
    }

    private static List<String> matching(String typed, Set<String> names) {
        return names.contains(typed)
                ? List.of(typed)
                : names.stream()
                        .filter(name -> dotted(name).endsWith(dotted(typed)))
                        .toList();
    }

    private static String dotted(String name) {
        return "." + name.strip().replace('-', '.').toLowerCase(Locale.ROOT);
    }
}
