package io.corvid.credentials.node;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The Kafka client settings with which a node that has no broker reaches its cluster. */
public final class ClientSettings {
    public static final String PREFIX = "corvid.client.";
    public static final String SERVERS = "bootstrap.servers";

    private final Map<String, Object> values = new HashMap<>();

    /** Of {@code settings}, those under {@link #PREFIX} count. */
    public ClientSettings(Map<String, ?> settings) {
        settings.forEach((key, value) -> {
            if (key.startsWith(PREFIX)) {
                values.put(key.substring(PREFIX.length()), value);
            }
        });
    }

    /** A map of the caller's own, with Kafka's keys. */
    public Map<String, Object> copy() throws IOException {
        if (servers().isBlank()) {
            throw new IOException("this node has no broker. Set " + PREFIX + SERVERS
                    + ", and any other client setting under that prefix");
        }
        return new HashMap<>(values);
    }

    /** Empty if there are none. */
    public String servers() {
        return Objects.toString(values.get(SERVERS), "");
    }
}
