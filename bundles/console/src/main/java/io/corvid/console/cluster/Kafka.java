package io.corvid.console.cluster;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The console's clients, which act as the node. They are made when they are first needed. */
public record Kafka(Cluster cluster, Readers readers, Observatory observatory) implements AutoCloseable {
    /** A few questions in a row must fit in the time that the HTTP server gives a route. */
    private static final int LIMIT_MILLIS = 8000;

    public static Kafka of(ClusterAccess access) {
        Cluster cluster = Cluster.ofNode(
                access,
                "console",
                "docs/console.md",
                Map.of("request.timeout.ms", LIMIT_MILLIS * 3 / 4, "default.api.timeout.ms", LIMIT_MILLIS));
        Readers readers = new Readers(cluster);
        return new Kafka(cluster, readers, new Observatory(cluster, readers));
    }

    /** The topic must exist, or the broker might make it. */
    public RecordMetadata send(ProducerRecord<byte[], byte[]> record) throws IOException {
        Producer<byte[], byte[]> producer = cluster.connect(settings -> {
            settings.putAll(Map.of(
                    "linger.ms",
                    0,
                    "max.request.size",
                    32 << 20,
                    "max.block.ms",
                    LIMIT_MILLIS,
                    "delivery.timeout.ms",
                    LIMIT_MILLIS));
            return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        });
        try {
            return cluster.await("produce", producer.send(record), System.nanoTime() + Cluster.LIMIT.toNanos());
        } catch (KafkaException e) {
            throw cluster.explain("produce", e);
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    @Override
    public void close() {
        cluster.close();
        observatory.close();
        readers.close();
    }
}
