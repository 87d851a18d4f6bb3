package io.corvid.serde.encrypted;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Finds where a consumer can go on, behind records whose key was destroyed or that are otherwise unreadable. */
public final class ReadableOffsets {
    private static final Duration POLL = Duration.ofMillis(200);

    private ReadableOffsets() {}

    /**
     * Reads ahead with a consumer of its own, which joins no group and commits nothing.
     *
     * @param settings those of the consumer that failed, with its {@code corvid.encryption.*}
     * @return the first offset, from this one on, whose value decrypts or is a tombstone; or else the partition's end
     * @throws TimeoutException with the offset that the search had reached
     */
    public static long next(Map<String, ?> settings, TopicPartition partition, long from, Duration timeout) {
        Opener opener = new Opener(new Settings(Placeholders.resolved(settings), false));
        Map<String, Object> own = new HashMap<>(settings);
        own.keySet().removeIf(name -> name.startsWith("group."));
        own.remove(ConsumerConfig.CLIENT_ID_CONFIG);
        own.remove(ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG);
        own.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        own.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        try (Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(own, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            return next(consumer, opener, partition, from, timeout);
        }
    }

    static long next(
            Consumer<byte[], byte[]> consumer, Opener opener, TopicPartition partition, long from, Duration timeout) {
        Instant deadline = Instant.now().plus(timeout);
        consumer.assign(List.of(partition));
        consumer.seek(partition, from);
        long end = consumer.endOffsets(List.of(partition), timeout).getOrDefault(partition, from);
        long reached = from;
        while (reached < end) {
            if (Instant.now().isAfter(deadline)) {
                throw new TimeoutException("Nothing in " + partition + " is readable from offset " + from + " until "
                        + reached + ", where the time ran out. Search on from there.");
            }
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
                if (isReadable(record, opener)) {
                    return record.offset();
                }
            }
            reached = consumer.position(partition, timeout);
        }
        return reached;
    }

    private static boolean isReadable(ConsumerRecord<byte[], byte[]> record, Opener opener) {
        try {
            if (record.value() != null) {
                opener.open(record.topic(), record.headers(), ByteBuffer.wrap(record.value()));
            }
            return true;
        } catch (DecryptionException e) {
            return false;
        }
    }
}
