package io.corvid.itests.support;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An {@code mm2.properties} that looks at its source more often than by default, since tests are short. */
public final class MirrorFile {
    private final Map<String, Object> settings = new TreeMap<>(Map.of(
            "corvid.survey.interval.seconds", 1,
            "refresh.topics.interval.seconds", 1,
            "sync.topic.acls.interval.seconds", 1));
    private final List<String> aliases = new ArrayList<>();
    private final Path path = Project.scratch("mirror").resolve("mm2.properties");

    /** One that leaves those intervals alone. */
    public static MirrorFile withDefaults() {
        MirrorFile file = new MirrorFile();
        file.settings.clear();
        return file;
    }

    public MirrorFile cluster(String alias, Clients login) {
        aliases.add(alias);
        login.settings().forEach((key, value) -> set(alias + "." + key, value));
        return set("clusters", String.join(", ", aliases));
    }

    public MirrorFile flow(String source, String target) {
        return set(source + "->" + target + ".enabled", true);
    }

    public MirrorFile keepingNames() {
        return set("replication.policy.class", "org.apache.kafka.connect.mirror.IdentityReplicationPolicy");
    }

    /** Stock MirrorMaker asks for three replicas of each of its topics. */
    public MirrorFile forLoneBrokers() {
        List.of("", "checkpoints.topic.", "heartbeats.topic.", "offset-syncs.topic.")
                .forEach(prefix -> set(prefix + "replication.factor", 1));
        List.of("offset", "status", "config").forEach(store -> set(store + ".storage.replication.factor", 1));
        return this;
    }

    public MirrorFile set(String key, Object value) {
        settings.put(key, value);
        return this;
    }

    public Path write() {
        return ServerProperties.write(settings, path);
    }

    /** A node that has not started, with no broker. */
    public Node alone() {
        return new Node().set("corvid.features", "mirror").set("corvid.mirror.config", write());
    }
}
