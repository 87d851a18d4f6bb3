package io.corvid.itests.bench;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Poll;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A topic of records of 1 KB, which do not compress. */
final class FilledTopic {
    private static final int RECORD = 1024;
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final Clients clients;
    private final String name;
    private final List<TopicPartition> partitions;
    private long records;

    FilledTopic(Clients clients, int partitionCount, Map<String, String> settings) {
        this.clients = clients;
        name = clients.topic(partitionCount, 1, settings);
        partitions = IntStream.range(0, partitionCount)
                .mapToObj(number -> new TopicPartition(name, number))
                .toList();
    }

    String name() {
        return name;
    }

    FilledTopic fill(long bytes) {
        byte[] value = new byte[RECORD];
        new Random(1).nextBytes(value);
        long each = Math.max(1, bytes / RECORD / partitions.size());
        try (Producer<byte[], byte[]> producer = new KafkaProducer<>(
                clients.with("batch.size", 1 << 16).settings(), new ByteArraySerializer(), new ByteArraySerializer())) {
            for (TopicPartition partition : partitions) {
                for (long i = 0; i < each; i++) {
                    producer.send(new ProducerRecord<>(name, partition.partition(), null, value));
                }
            }
        }
        records = each * partitions.size();
        return this;
    }

    /** Returns once none of its records is on the broker's disk. */
    FilledTopic moveToS3() {
        clients.configure(ConfigResource.Type.TOPIC, name, "local.retention.ms", "1");
        Map<TopicPartition, OffsetSpec> firstLocal =
                partitions.stream().collect(toMap(partition -> partition, partition -> OffsetSpec.earliestLocal()));
        Poll.eventually()
                .atMost(LIMIT)
                .pollInterval(Duration.ofMillis(500))
                .until(() ->
                        clients.admin(admin -> admin.listOffsets(firstLocal).all()).values().stream()
                                        .mapToLong(first -> first.offset())
                                        .sum()
                                == records);
        return this;
    }

    /** Reads it from the start, with a consumer's default settings. Returns the number of bytes. */
    long read() {
        Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(clients.settings(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        try {
            consumer.assign(partitions);
            partitions.forEach(partition -> consumer.seek(partition, 0));
            long deadline = System.nanoTime() + LIMIT.toNanos();
            for (long read = 0;
                    read < records;
                    read += consumer.poll(Duration.ofSeconds(1)).count()) {
                assertThat(deadline - System.nanoTime())
                        .as("the time that is left")
                        .isPositive();
            }
        } finally {
            // Closing would else wait for the fetch at the log's end.
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
        return bytes();
    }

    long bytes() {
        return records * RECORD;
    }

    void delete() {
        clients.admin(admin -> admin.deleteTopics(List.of(name)).all());
    }
}
