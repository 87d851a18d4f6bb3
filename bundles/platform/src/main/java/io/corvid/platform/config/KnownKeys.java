package io.corvid.platform.config;

import static java.util.Objects.requireNonNull;

import io.corvid.api.command.CommandException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** All of our settings. It finds mistakes, and sorts the values into the configurations that components receive. */
public final class KnownKeys {
    private static final int LIKELY_TYPO_DISTANCE = 2;

    /** These configurations, and these of Kafka's keys, are read before any provider of secrets runs. */
    private static final Set<String> READ_FIRST =
            Set.of(PlatformKeys.PID, "corvid.audit", "corvid.secrets", "node.id", "process.roles", "config.providers");

    private final Map<String, Key> keys = new TreeMap<>();

    /** Several configurations may share a key. */
    private final Map<String, Set<String>> pidsByName = new HashMap<>();

    public KnownKeys(Collection<Key> declared) {
        declared.forEach(this::add);
        Stream.of(PlatformKeys.class.getDeclaredMethods())
                .map(method -> method.getName().replace('_', '.'))
                .forEach(name -> add(new Key(name, PlatformKeys.PID, List.of())));
    }

    private void add(Key key) {
        keys.put(key.name(), key);
        pidsByName.computeIfAbsent(key.name(), name -> new TreeSet<>()).add(key.pid());
    }

    private Optional<Key> declaring(String key) {
        return keys.values().stream().filter(declared -> declared.covers(key)).findFirst();
    }

    /** Refuses a key that is ours, or looks meant to be, and that no bundle declares. */
    public void check(String key) throws CommandException {
        if (declaring(key).isPresent() || pluginPid(key).isPresent()) {
            return;
        }
        if (key.startsWith(Settings.PLUGIN_PREFIX)) {
            throw new CommandException(key + " is incomplete. A plugin's keys are corvid.plugin.<name>.<key>.");
        }
        String nearest = Spelling.nearest(key, keys.keySet());
        if (key.startsWith(Settings.PREFIX) || Spelling.distance(key, nearest) <= LIKELY_TYPO_DISTANCE) {
            throw new CommandException("There is no setting " + key + ". Did you mean " + nearest + "?");
        }
    }

    /** The values of each configuration by its PID. A plugin gets its keys without their prefix. */
    public Map<String, Map<String, String>> configurations(Settings settings) throws CommandException {
        Map<String, Map<String, String>> byPid = new TreeMap<>();
        for (Map.Entry<String, String> setting : settings.values().entrySet()) {
            Key key = declaring(setting.getKey()).orElse(null);
            Optional<String> plugin = pluginPid(setting.getKey());
            boolean unresolved = settings.placeholdersOf(setting.getKey()).areIn(setting.getValue());
            if (unresolved && READ_FIRST.contains(key == null ? setting.getKey() : key.pid())) {
                throw new CommandException(setting.getKey()
                        + " is read before any secret can be, and so takes no placeholder. Write its value.");
            }
            if (plugin.isPresent()) {
                String name = setting.getKey().substring(plugin.get().length() + 1);
                values(byPid, plugin.get()).put(name, setting.getValue());
            } else if (key != null) {
                String value = unresolved ? setting.getValue() : key.checked(setting.getValue());
                requireNonNull(pidsByName.get(key.name()))
                        .forEach(pid -> values(byPid, pid).put(setting.getKey(), value));
            }
        }
        return byPid;
    }

    /** Checks a value that came from a placeholder, and returns it as its bundle spells it. */
    public String checkedSecret(String name, String value) throws CommandException {
        Key key = declaring(name).orElse(null);
        return key == null ? value : key.checked(value, "the secret that its placeholder gives");
    }

    /** Configuration Admin does not tell keys apart by letter case. */
    private static Map<String, String> values(Map<String, Map<String, String>> byPid, String pid) {
        return byPid.computeIfAbsent(pid, unused -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    }

    private static Optional<String> pluginPid(String key) {
        int nameEnd = key.indexOf('.', Settings.PLUGIN_PREFIX.length() + 1);
        boolean complete = key.startsWith(Settings.PLUGIN_PREFIX) && nameEnd > 0 && nameEnd < key.length() - 1;
        return complete ? Optional.of(key.substring(0, nameEnd)) : Optional.empty();
    }
}
