package io.corvid.platform.plan;

import io.corvid.boot.BundleJar;
import io.corvid.platform.config.Key;
import java.util.List;

/**
 * A bundle that the node can run, with the settings that it declares and whether it declares an authorizer or a
 * provider of secrets.
 */
public record Candidate(BundleJar jar, Origin origin, List<Key> keys, boolean authorizer, boolean secretProvider) {
    /** Where a jar came from. */
    public enum Origin {
        BUILT_IN("built-in"),
        PLUGINS("plugins/"),
        INSTALLED("installed");

        private final String label;

        Origin(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public String name() {
        return jar.name();
    }
}
