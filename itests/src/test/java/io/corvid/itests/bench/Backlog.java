package io.corvid.itests.bench;

import static java.util.stream.Collectors.toMap;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Unchecked;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Records that a running mirror gets to see all at once, because they are one transaction. */
final class Backlog {

    private static final int PARTITIONS = 4;
    private static final Duration LIMIT = Duration.ofMinutes(5);
    private static final Duration GLANCE = Duration.ofMillis(20);

    private final Clients source;
    private final Clients target;
    private final String topic;
    private final String mirror;
    private Producer<byte[], byte[]> producer;
    private long written;

    Backlog(Clients source, Clients target, String topic, String mirror) {
        this.source = source;
        this.target = target;
        this.topic = topic;
        this.mirror = mirror;
        NewTopic wanted = new NewTopic(topic, PARTITIONS, (short) 1)
                .configs(Map.of("segment.bytes", Integer.toString(32 << 20), "file.delete.delay.ms", "0"));
        source.admin(admin -> admin.createTopics(List.of(wanted)).all());
    }

    void prepare(int records, int bytes) {
        byte[] value = new byte[bytes];
        new Random(written).nextBytes(value);
        producer = new KafkaProducer<>(
                source.with(Map.of("transactional.id", topic, "batch.size", 1 << 17))
                        .settings(),
                new ByteArraySerializer(),
                new ByteArraySerializer());
        producer.initTransactions();
        producer.beginTransaction();
        for (int i = 0; i < records; i++) {
            producer.send(new ProducerRecord<>(topic, i % PARTITIONS, null, value));
        }
        producer.flush();
        written += records;
    }

    /** Returns the seconds from the commit until the target has every record. */
    double releaseAndAwaitCopy() {
        try (Producer<byte[], byte[]> writer = producer;
                Admin watcher = Admin.create(target.settings())) {
            Poll.eventually().atMost(LIMIT).ignoreExceptions().until(() -> copied(watcher) >= 0);
            long begin = System.nanoTime();
            writer.commitTransaction();
            Poll.eventually().atMost(LIMIT).pollInterval(GLANCE).until(() -> copied(watcher) == written);
            return (System.nanoTime() - begin) / 1e9;
        }
    }

    private long copied(Admin watcher) {
        return Unchecked.get(() -> watcher.listOffsets(each(mirror, OffsetSpec.latest()))
                        .all()
                        .get())
                .values()
                .stream()
                .mapToLong(end -> end.offset())
                .sum();
    }

    /** Fresh page cache costs more than reused, so every turn starts with none taken. */
    void trim() {
        RecordsToDelete all = RecordsToDelete.beforeOffset(-1);
        target.admin(admin -> admin.deleteRecords(each(mirror, all)).all());
        source.admin(admin -> admin.deleteRecords(each(topic, all)).all());
    }

    private static <T> Map<TopicPartition, T> each(String name, T value) {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(number -> new TopicPartition(name, number))
                .collect(toMap(Function.identity(), partition -> value));
    }
}
