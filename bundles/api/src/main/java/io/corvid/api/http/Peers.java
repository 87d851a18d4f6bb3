package io.corvid.api.http;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Asks the cluster's other nodes, over HTTPS and as this node. Their routes with the property {@link HttpRoute#PEERS}
 * answer. It is thread-safe, and no method waits.
 */
@ProviderType
public interface Peers {
    /**
     * Posts JSON to a path of a node that {@link io.corvid.api.cluster.Membership} lists.
     *
     * @return the body of an answer with status 200. Otherwise it fails, within 45 seconds, with an {@link IOException}
     * whose message tells the user why
     */
    CompletableFuture<byte[]> ask(int node, String path, byte[] json);
}
