package io.corvid.api.access;

import java.util.List;
import java.util.Optional;

/** A kind of resource, by Kafka's name for it. Later releases may bring others than the constants here. */
public record ResourceType(String name) {
    public static final ResourceType TOPIC = new ResourceType("TOPIC");
    public static final ResourceType GROUP = new ResourceType("GROUP");
    public static final ResourceType CLUSTER = new ResourceType("CLUSTER");
    public static final ResourceType TRANSACTIONAL_ID = new ResourceType("TRANSACTIONAL_ID");
    public static final ResourceType DELEGATION_TOKEN = new ResourceType("DELEGATION_TOKEN");
    public static final ResourceType USER = new ResourceType("USER");

    /** A subject of the schema registry. It is Corvid's own: see {@link Subjects}. */
    public static final ResourceType SUBJECT = new ResourceType("SUBJECT");

    /** A connector of Kafka Connect. It is Corvid's own: see {@link Connectors}. */
    public static final ResourceType CONNECTOR = new ResourceType("CONNECTOR");

    /** The name of the only resource of type {@link #CLUSTER}. */
    public static final String CLUSTER_NAME = "kafka-cluster";

    private static final List<ResourceType> KNOWN =
            List.of(TOPIC, GROUP, CLUSTER, TRANSACTIONAL_ID, DELEGATION_TOKEN, USER, SUBJECT, CONNECTOR);

    /** The types that this release asks about. */
    public static List<ResourceType> known() {
        return KNOWN;
    }

    /** Finds a known type as people write it: {@code transactional-id}, {@code TransactionalId}. */
    public static Optional<ResourceType> parse(String typed) {
        return Names.find(typed, KNOWN, ResourceType::name);
    }

    /** Whether Kafka lacks this type, so that its resources follow the ACLs of topics. */
    public boolean followsTopics() {
        return equals(SUBJECT) || equals(CONNECTOR);
    }

    /** The topic whose ACLs count for a resource of a type that {@link #followsTopics}. */
    public String topicOf(String resource) {
        return equals(SUBJECT)
                ? Subjects.topicOf(resource)
                : equals(CONNECTOR) ? Connectors.topicOf(resource) : resource;
    }

    @Override
    public String toString() {
        return name;
    }
}
