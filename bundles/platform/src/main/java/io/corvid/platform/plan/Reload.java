package io.corvid.platform.plan;

import static java.util.stream.Collectors.toCollection;

import io.corvid.api.command.CommandException;
import io.corvid.platform.config.Profiles;
import io.corvid.platform.config.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * How a configuration differs from the one that a node runs, and what of that can change with no break in service.
 *
 * @param live the keys that can
 * @param restart those that only a start reads, or that would restart the engine
 */
public record Reload(Intent next, List<String> live, List<String> restart) {
    private static final Set<String> ENGINES_SETTINGS = Set.of("corvid.broker", "corvid.zookeeper");

    public static Reload of(Intent current, Settings fresh) {
        Map<String, String> before = current.started().values();
        SortedSet<String> changed = Stream.concat(before.keySet().stream(), fresh.values().keySet().stream())
                .filter(key -> !Objects.equals(before.get(key), fresh.values().get(key)))
                .collect(toCollection(TreeSet::new));
        // What a profile brings cannot be told from the rest.
        boolean allAtStart = changed.stream().anyMatch(Profiles::isReadAtStart);
        Intent next = current;
        List<String> live = new ArrayList<>();
        for (String key : changed) {
            SortedMap<String, String> values = new TreeMap<>(next.started().values());
            values.compute(key, (unused, old) -> fresh.values().get(key));
            Intent step = new Intent(current.catalog(), new Settings(values), current.changes());
            if (!allAtStart && key.startsWith(Settings.PREFIX) && sparesEngine(current, step, key)) {
                next = step;
                live.add(key);
            }
        }
        changed.removeAll(live);
        return new Reload(next, live, List.copyOf(changed));
    }

    /** What this release does not understand may be meant for the next. */
    private static boolean sparesEngine(Intent current, Intent step, String key) {
        try {
            current.catalog().knownKeys().check(key);
            Plan before = current.plan();
            Plan after = step.plan();
            return Collections.disjoint(after.pidsChangedFrom(before), ENGINES_SETTINGS)
                    && Engines.among(after.features()).equals(Engines.among(before.features()));
        } catch (CommandException notUnderstood) {
            return false;
        }
    }
}
