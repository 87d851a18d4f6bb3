package io.corvid.transfer.guard;

import io.corvid.api.audit.Act;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Acts;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.store.Deadline;
import io.corvid.registry.store.Store;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The topic of a cluster's registry, read and written by the registry's own code. It is thread-safe. */
public final class SchemaLog implements AutoCloseable {
    private final Cluster cluster;
    private final Store store;

    /** With the cluster's own clients. */
    public SchemaLog(Cluster cluster, String topic) {
        this(cluster, new AsClient(cluster), topic);
    }

    public SchemaLog(Cluster cluster, ClusterAccess access, String topic) {
        this.cluster = cluster;
        store = new Store(access, topic);
    }

    public Catalog catalog() {
        return store.catalog();
    }

    /** Returns once the catalog has all that was registered before the call. The remedy ends a failure's message. */
    public void catchUp(String remedy) throws IOException {
        if (!cluster.await("read its schemas", store.catchUp(), System.nanoTime() + Cluster.LIMIT.toNanos())) {
            String trouble = store.trouble().map(Health::detail).orElse("");
            throw new IOException("the schemas of " + cluster.alias() + " cannot be read. "
                    + trouble.replace(" Known schemas are still served.", "") + " " + remedy);
        }
    }

    /** Decides on the whole of the log, while no registry can write. */
    public void commit(Supplier<List<Change>> decision) throws IOException {
        try {
            store.commit(() -> new Resolution<>(true, decision.get(), List.of()), Deadline.in(Cluster.LIMIT));
        } catch (Refusal e) {
            boolean denied = e.getMessage().toLowerCase(Locale.ROOT).contains("authoriz");
            throw new IOException(
                    Optional.of(new ClusterGuards(cluster).nodesOnly("schemas"))
                            .filter(remedy -> denied)
                            .orElse(e.getMessage().replaceFirst("\\.$", "")),
                    e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    /** What the audit says of these changes. */
    public static List<Act> acts(List<Change> changes) {
        return changes.stream().flatMap(SchemaLog::acts).toList();
    }

    private static Stream<Act> acts(Change change) {
        if (change instanceof Change.OfVersion of && of.version() != null) {
            Version version = of.version();
            return Stream.of((version.deleted() ? Acts.DELETE : Acts.REGISTER)
                    .on(version.subject())
                    .with("version", version.number())
                    .with("id", version.id()));
        } else if (change instanceof Change.OfConfig of) {
            return Stream.of(Acts.CONFIG.on(of.scope()));
        } else if (change instanceof Change.OfConsumers of) {
            return Stream.of(Acts.CONSUMERS.on(of.subject()).with("consumers", List.copyOf(of.consumers())));
        }
        return Stream.empty();
    }

    @Override
    public void close() {
        store.close();
    }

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
