package io.corvid.credentials.node;

import java.util.Map;

/** Who returns leadership to preferred replicas: Kafka's controller, or the bundle {@code cluster} in its place. */
public final class LeaderRebalancing {
    public static final String TO_LAGGING_BROKERS = "auto.leader.rebalance.on.not.isr.broker.enable";
    public static final String AT_ALL = "auto.leader.rebalance.enable";

    private LeaderRebalancing() {}

    /** Throws an {@link IllegalArgumentException}, with a message for the user, if a setting is malformed. */
    public static boolean isCorvids(Map<String, String> settings) {
        return !isOn(settings, TO_LAGGING_BROKERS) && isOn(settings, AT_ALL);
    }

    /** What Kafka must be given in place of the user's settings. It throws as {@link #isCorvids} does. */
    public static Map<String, String> forKafka(Map<String, String> settings) {
        return isCorvids(settings) ? Map.of(AT_ALL, "false") : Map.of();
    }

    private static boolean isOn(Map<String, String> settings, String key) {
        String value = settings.getOrDefault(key, "true");
        if (!value.matches("(?i)true|false")) {
            throw new IllegalArgumentException(key + " is \"" + value + "\". Set it to true or false.");
        }
        return Boolean.parseBoolean(value);
    }
}
