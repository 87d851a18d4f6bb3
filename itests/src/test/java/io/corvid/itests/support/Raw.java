package io.corvid.itests.support;

import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A record as a restore must keep it. Bytes are in hex, so that records compare and print. */
public record Raw(int partition, long timestamp, String key, String value, List<String> headers) {
    private static final List<String> HEADER_NAMES =
            List.of("trace-id", "trace-id", "", "ключ", "a b", "x".repeat(300));

    public static Raw of(int partition, long timestamp, byte[] key, byte[] value, Iterable<Header> headers) {
        List<String> named = new ArrayList<>();
        headers.forEach(header -> named.add(header.key() + "=" + hex(header.value())));
        return new Raw(partition, timestamp, hex(key), hex(value), named);
    }

    /** Long ones are told by their digest. */
    private static String hex(byte[] bytes) {
        if (bytes == null) {
            return null;
        }
        return HexFormat.of()
                .formatHex(
                        bytes.length < 40
                                ? bytes
                                : Unchecked.get(
                                        () -> MessageDigest.getInstance("MD5").digest(bytes)));
    }

    /** With null and empty keys, values and headers, repeated headers, and timestamps in no order. */
    public static ProducerRecord<byte[], byte[]> arbitrary(Random random, String topic, int partitions) {
        List<Header> headers = Stream.<Header>generate(() -> new RecordHeader(
                        random.nextInt(4) == 0
                                ? "h" + random.nextInt()
                                : HEADER_NAMES.get(random.nextInt(HEADER_NAMES.size())),
                        bytes(random, 20)))
                .limit(random.nextInt(5))
                .toList();
        long timestamp = random.nextInt(20) == 0 ? 0 : random.nextLong(System.currentTimeMillis());
        return new ProducerRecord<>(
                topic,
                random.nextInt(partitions),
                timestamp,
                bytes(random, 50),
                bytes(random, random.nextInt(200) == 0 ? 200_000 : 500),
                headers);
    }

    private static byte[] bytes(Random random, int most) {
        int kind = random.nextInt(8);
        byte[] bytes = new byte[kind == 1 ? 0 : random.nextInt(most)];
        random.nextBytes(bytes);
        return kind == 0 ? null : bytes;
    }

    public static Producer<byte[], byte[]> producer(Clients clients) {
        return new KafkaProducer<>(
                clients.with("max.request.size", 8 << 20).settings(),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    public static void send(Clients clients, Stream<ProducerRecord<byte[], byte[]>> records) {
        try (Producer<byte[], byte[]> producer = producer(clients)) {
            records.map(producer::send).toList().forEach(sent -> Unchecked.get(sent::get));
        }
    }

    /** So many that do not compress, to the partitions in turn. */
    public static void fill(Clients clients, String topic, int partitions, int count, int bytes) {
        Random random = new Random();
        send(clients.with("batch.size", 1 << 17), IntStream.range(0, count).mapToObj(number -> {
            byte[] value = new byte[bytes];
            random.nextBytes(value);
            return new ProducerRecord<>(topic, number % partitions, null, value);
        }));
    }

    /** A topic's committed records, partition after partition. */
    public static List<Raw> committed(Clients clients, String topic) {
        return all(clients.with("isolation.level", "read_committed"), topic);
    }

    /** With aborted ones, as a consumer sees them by default. */
    public static List<Raw> all(Clients clients, String topic) {
        Map<String, Object> settings = clients.with("auto.offset.reset", "earliest")
                .with("fetch.max.wait.ms", 20)
                .settings();
        try (Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<Raw> records = new ArrayList<>();
            Poll.eventually().pollInterval(Duration.ofMillis(1)).until(() -> {
                consumer.poll(Duration.ofMillis(20))
                        .forEach(each -> records.add(
                                of(each.partition(), each.timestamp(), each.key(), each.value(), each.headers())));
                return partitions.stream().allMatch(partition -> consumer.position(partition) >= ends.get(partition));
            });
            return records.stream()
                    .sorted(Comparator.comparingInt(Raw::partition))
                    .toList();
        }
    }
}
