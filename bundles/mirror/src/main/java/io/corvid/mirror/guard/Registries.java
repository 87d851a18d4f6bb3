package io.corvid.mirror.guard;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.mirror.cluster.Cluster;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Topics;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.store.Deadline;
import io.corvid.registry.store.Store;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The topics of both clusters' registries, read and written by the registry's own code. It is thread-safe. */
record Registries(Route route, Internals internals, List<String> topics, Store source, Store target)
        implements AutoCloseable {

    static Registries of(Route route, Internals internals, String sourceTopic, String targetTopic) throws IOException {
        ClusterAccess target =
                internals.onTarget().<ClusterAccess>map(OwnNode::access).orElseGet(() -> new AsClient(route.target()));
        return new Registries(
                route,
                internals,
                List.of(sourceTopic, targetTopic),
                new Store(new AsClient(route.source()), sourceTopic),
                new Store(target, targetTopic));
    }

    /** Returns once the catalog has all that was registered before the call. */
    static void catchUp(Store store, Cluster cluster) throws IOException {
        if (!cluster.await("read its schemas", store.catchUp(), System.nanoTime() + Cluster.LIMIT.toNanos())) {
            throw new IOException("the schemas of " + cluster.alias() + " cannot be read. " + troubleOf(store)
                    + " Check that the mirror may read it, or set corvid.sync.schemas.enabled=false");
        }
    }

    private static String troubleOf(Store store) {
        return store.trouble().map(Health::detail).orElse("").replace(" Known schemas are still served.", "");
    }

    /** Decides again, on the whole of the target's log, while no registry can write. */
    <T> T commit(Supplier<Resolution<T>> rule) throws IOException {
        try {
            return target.commit(rule, Deadline.in(Cluster.LIMIT)).answer();
        } catch (Refusal e) {
            boolean denied = e.getMessage().toLowerCase(Locale.ROOT).contains("authoriz");
            throw new IOException(
                    Optional.of(internals.nodesOnly("schemas"))
                            .filter(remedy -> denied)
                            .orElse(e.getMessage().replaceFirst("\\.$", "")),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    @Override
    public void close() {
        source.close();
        target.close();
    }

    /** With the mirror's own credentials. */
    private record AsClient(Cluster cluster) implements ClusterAccess {
        @Override
        public String clusterId() {
            return cluster.alias();
        }

        @Override
        public <T> T connect(Function<Map<String, Object>, T> factory) throws IOException {
            return cluster.connect(factory);
        }

        @Override
        public void ensureTopic(String name, Map<String, String> settings) throws IOException {
            new Topics(cluster).ensure(name, settings);
        }

        @Override
        public void adoptTopic(String name) {
            // That is for the cluster's own registry to do.
        }
    }
}
