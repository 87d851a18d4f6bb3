package io.corvid.platform.plan;

import static java.util.stream.Collectors.toCollection;

import io.corvid.api.command.CommandException;
import io.corvid.platform.config.Profiles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The features that make a node a server of Kafka or of ZooKeeper, and what goes with each. */
final class Engines {
    private static final String OLD_CORE = "broker-zk";
    private static final String ZOOKEEPER = "zookeeper";
    private static final Set<String> ALL = Set.of("broker", OLD_CORE, ZOOKEEPER);
    private static final Set<String> ANYWHERE = Set.of("audit-log", "audit-http", "vault", Profiles.TRIAL_FEATURE);
    private static final Map<String, Set<String>> ONLY_BESIDE =
            Map.of(OLD_CORE, Set.of("acl", "restricted", "audit-topic"), ZOOKEEPER, Set.of("metrics"));

    private Engines() {}

    static Set<String> among(Set<String> features) {
        return features.stream().filter(ALL::contains).collect(toCollection(TreeSet::new));
    }

    /** Refuses a feature that would not do its work beside the node's engine. */
    static void check(Set<String> features) throws CommandException {
        Set<String> engines = among(features);
        if (engines.size() > 1) {
            throw new CommandException("A node runs only one of the features " + String.join(" and ", engines)
                    + ". Give each a node of its own.");
        }
        for (String engine : engines) {
            Set<String> beside = ONLY_BESIDE.getOrDefault(engine, features);
            List<String> refused = features.stream()
                    .filter(name -> !name.equals(engine) && !ANYWHERE.contains(name) && !beside.contains(name))
                    .toList();
            if (!refused.isEmpty()) {
                throw new CommandException(
                        "A node with the feature " + engine + " cannot run " + String.join(" or ", refused)
                                + ". Leave that out: docs/zookeeper.md says what to do instead.");
            }
        }
    }
}
