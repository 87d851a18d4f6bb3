package io.corvid.api.node;

import java.nio.file.Path;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** The node that a bundle runs in. The platform publishes it; its answers never change within a process. */
@ProviderType
public interface Node {
    /** What the operator said about empty storage when starting the node. */
    enum FirstStart {
        /** Nothing. */
        UNSTATED,
        /** {@code --bootstrap}: the cluster is new. */
        BOOTSTRAP,
        /** {@code --join}: the cluster exists, and this node is new to it. */
        JOIN
    }

    /** The unpacked archive, which may be read-only. */
    Path installation();

    /** The properties file that the process started from. */
    Path configFile();

    /** The directory of the node's state. */
    Path dataDirectory();

    /**
     * Every setting whose key does not start with {@code corvid.}. The values may be secret, and may have placeholders,
     * for {@link io.corvid.api.secret.Secrets}.
     */
    Map<String, String> kafkaSettings();

    FirstStart firstStart();
}
