package io.corvid.itests.support;

import java.util.List;
import java.util.Map;

/** What serves a node's listeners. */
public enum Network {
    NETTY(Map.of()),
    NETTY_WITHOUT_NATIVE_CODE(Map.of("corvid.network.native", "false")),
    KAFKA(Map.of("corvid.network", "kafka"));

    private final Map<String, String> settings;

    Network(Map<String, String> settings) {
        this.settings = settings;
    }

    /** Only the default, unless the slow scenarios run too. */
    public static List<Network> every() {
        return Project.IS_SHORT_RUN ? List.of(NETTY) : List.of(values());
    }

    public static List<Network> bothServers() {
        return every().stream()
                .filter(network -> network != NETTY_WITHOUT_NATIVE_CODE)
                .toList();
    }

    Map<String, String> settings() {
        return settings;
    }
}
