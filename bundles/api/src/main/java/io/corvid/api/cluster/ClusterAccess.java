package io.corvid.api.cluster;

import java.io.IOException;
import java.util.Map;
import java.util.function.Function;
import org.osgi.annotation.versioning.ProviderType;

/** How a node's own services reach their cluster. It is thread-safe. */
@ProviderType
public interface ClusterAccess {
    /** Only the cluster's nodes may create, write, change or delete a topic, or use a transactional id, named so. */
    String INTERNAL_TOPICS = "__corvid_";

    String clusterId();

    /**
     * Makes a Kafka client that acts as the node, and so must never do a user's bidding unchecked. The factory gets the
     * address and the credentials of the local broker's inter-broker listener, or {@code corvid.client.*} on a node
     * with no broker. The client must connect on a thread that the factory starts, as a consumer does only with {@code
     * group.protocol=consumer}.
     *
     * @throws IOException if the node has neither
     */
    <T> T connect(Function<Map<String, Object>, T> factory) throws IOException;

    /**
     * Returns once an internal or adopted topic exists with these settings. A new one gets one partition, and as many
     * replicas as the topic of consumers' offsets.
     */
    void ensureTopic(String name, Map<String, String> settings) throws IOException;

    /**
     * Guards a topic of another name like an internal one from now on, whether or not it exists. On a node with no
     * engine this does nothing: that cluster's own rules must guard it.
     */
    void adoptTopic(String name) throws IOException;
}
