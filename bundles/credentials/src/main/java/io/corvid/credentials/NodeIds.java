package io.corvid.credentials;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds a node's id in its settings. */
public final class NodeIds {
    private NodeIds() {}

    /** That of a KRaft node, of a broker in ZooKeeper mode or of a ZooKeeper server. Empty if it has none. */
    public static String in(Map<String, String> settings) {
        return Stream.of("node.id", "broker.id", "myid")
                .map(settings::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }
}
