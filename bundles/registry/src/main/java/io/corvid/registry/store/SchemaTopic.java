package io.corvid.registry.store;

import io.corvid.api.cluster.ClusterAccess;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * The topic, and the clients for it. The first write makes it, by when a new cluster has its brokers. It is
 * thread-safe.
 */
final class SchemaTopic implements AutoCloseable {
    /** For any one question to the cluster. It is short, so that a node that hangs is soon passed over. */
    static final Duration STEP = Duration.ofSeconds(5);

    private static final int LARGEST_REQUEST = 16 << 20;

    private final ClusterAccess cluster;
    private final TopicPartition partition;
    private @Nullable Admin admin;
    private boolean closed;
    private volatile boolean found;

    SchemaTopic(ClusterAccess cluster, String name) {
        this.cluster = cluster;
        partition = new TopicPartition(name, 0);
    }

    TopicPartition partition() {
        return partition;
    }

    void adopt() throws IOException {
        cluster.adoptTopic(partition.topic());
    }

    boolean exists() throws IOException, ExecutionException, InterruptedException {
        try {
            if (!found) {
                requireShape();
                found = true;
            }
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                throw e;
            }
        }
        return found;
    }

    private void requireShape() throws IOException, ExecutionException, InterruptedException {
        String name = partition.topic();
        int partitions = admin().describeTopics(List.of(name))
                .allTopicNames()
                .get()
                .values()
                .iterator()
                .next()
                .partitions()
                .size();
        if (partitions != 1) {
            throw new UnusableTopicException(
                    "has " + partitions + " partitions, and needs exactly one. Name another in corvid.registry.topic.");
        }
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
        ConfigEntry policy = admin().describeConfigs(List.of(resource))
                .all()
                .get()
                .values()
                .iterator()
                .next()
                .get("cleanup.policy");
        if (policy != null && !"compact".equals(policy.value())) {
            throw new UnusableTopicException("has cleanup.policy=" + policy.value()
                    + ", which loses schemas. Set it to compact, or name another topic in corvid.registry.topic.");
        }
    }

    void create() throws IOException, ExecutionException, InterruptedException {
        if (!exists()) {
            cluster.ensureTopic(partition.topic(), Map.of("cleanup.policy", "compact"));
        }
    }

    /** Every write that has been acknowledged to anyone lies before it. */
    long end() throws IOException, ExecutionException, InterruptedException {
        return admin().listOffsets(
                        Map.of(partition, OffsetSpec.latest()), new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .partitionResult(partition)
                .get()
                .offset();
    }

    private synchronized Admin admin() throws IOException {
        if (closed) {
            throw new IOException("the registry has stopped");
        }
        if (admin == null) {
            admin = cluster.connect(connection ->
                    Admin.create(settings(connection, Map.of("default.api.timeout.ms", (int) STEP.toMillis()))));
        }
        return admin;
    }

    Consumer<byte[], byte[]> newConsumer() throws IOException {
        Map<String, Object> own = Map.of(
                "group.protocol", "consumer",
                "isolation.level", "read_committed",
                "allow.auto.create.topics", false,
                "auto.offset.reset", "none",
                "max.poll.records", 10_000);
        return cluster.connect(connection -> new KafkaConsumer<>(
                settings(connection, own), new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    /** All nodes use one transactional id, so the newest producer fences the others. */
    Producer<byte[], byte[]> newProducer() throws IOException {
        Map<String, Object> own = Map.of(
                "transactional.id",
                ClusterAccess.INTERNAL_TOPICS + "registry" + partition.topic(),
                "transaction.timeout.ms",
                30_000,
                "acks",
                "all",
                "linger.ms",
                0,
                "max.block.ms",
                STEP.toMillis(),
                "max.request.size",
                LARGEST_REQUEST);
        return cluster.connect(connection ->
                new KafkaProducer<>(settings(connection, own), new ByteArraySerializer(), new ByteArraySerializer()));
    }

    private static Map<String, Object> settings(Map<String, Object> connection, Map<String, Object> own) {
        Map<String, Object> settings = new HashMap<>(connection);
        settings.putAll(own);
        settings.put("client.id", "corvid-registry");
        settings.put("enable.metrics.push", false);
        settings.put("request.timeout.ms", (int) STEP.toMillis());
        settings.put("retry.backoff.ms", 20);
        settings.put("retry.backoff.max.ms", 500);
        return settings;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
