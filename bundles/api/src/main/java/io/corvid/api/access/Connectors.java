package io.corvid.api.access;

/** Lets Kafka's ACLs, which know no connectors, speak of them. */
public final class Connectors {
    private Connectors() {}

    /** The topic whose ACLs count: {@code connector:C}, a name that no real topic can have. */
    public static String topicOf(String connector) {
        return "connector:" + connector;
    }
}
