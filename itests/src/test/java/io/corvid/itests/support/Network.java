package io.corvid.itests.support;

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

    Map<String, String> settings() {
        return settings;
    }
}
