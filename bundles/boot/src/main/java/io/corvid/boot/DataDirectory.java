package io.corvid.boot;

import java.nio.file.Path;

/** Where one node keeps its state: the {@code --data} option. */
public record DataDirectory(Path root) {

    /** Locked for as long as the node's process lives. */
    public Path lockFile() {
        return root.resolve("lock");
    }

    /** What commands have changed at run time. */
    public Path stateFile() {
        return root.resolve("state.json");
    }

    /** The jars that were installed at run time. */
    public Path bundles() {
        return root.resolve("bundles");
    }

    /** Emptied at each start. */
    public Path cache() {
        return root.resolve("cache");
    }

    public Path logs() {
        return root.resolve("logs");
    }

    /** Holds the admin socket, and is closed to other users. */
    public Path run() {
        return root.resolve("run");
    }

    /** Kafka's storage, unless the configuration names another place. */
    public Path kafka() {
        return root.resolve("kafka");
    }
}
