package io.corvid.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Flood;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Statistics;
import io.corvid.itests.support.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The loads of the comparison, for one side. A scale below 1 only shows that they work. */
record Workloads(Rig rig, double scale, Sink sink) {
    static final int REFERENCE_PARTITIONS = 20;
    static final int CONNECTIONS = 32;

    private static final int SMALL_RECORDS = 100_000;
    private static final int LARGE_RECORDS = 40_000;
    private static final int READS = 3;
    private static final int STEADY_RATE = 1000;
    private static final int STEADY_SECONDS = 5;
    private static final int NEIGHBOURS = 2;
    private static final int NEIGHBOURS_RATE = 15;

    /** Takes one measurement. */
    interface Sink {
        void add(Measure measure, double value);
    }

    void onOneNode() {
        small(rig.byCertificate(), 1, Measure.SMALL_CPU, Measure.SMALL_RATE);
        small(rig.byCertificate(), CONNECTIONS, Measure.CROWD_CPU, Measure.CROWD_RATE);
        rig.withTopic(1, Map.of(), topic -> {
            report(produce(rig.byCertificate(), topic, 1), 1, Measure.PRODUCE_CPU, Measure.PRODUCE_RATE);
            report(consume(rig.byCertificate(), topic), READS, Measure.CONSUME_CPU, Measure.CONSUME_RATE);
        });
        steady();
        small(rig.byPassword(), 1, Measure.SASL_SMALL_CPU, Measure.SASL_SMALL_RATE);
        rig.withTopic(1, Map.of(), topic -> {
            report(produce(rig.byPassword(), topic, 1), 1, Measure.SASL_PRODUCE_CPU, Measure.SASL_PRODUCE_RATE);
            report(consume(rig.byPassword(), topic), READS, Measure.SASL_CONSUME_CPU, Measure.SASL_CONSUME_RATE);
        });
        sink.add(Measure.MEMORY, rig.megabytesOfEach());
    }

    void onThreeNodes() {
        reference("1", Measure.LEADER_CPU, Measure.LEADER_RATE);
        reference("all", Measure.REPLICAS_CPU, Measure.REPLICAS_RATE);
        sink.add(Measure.CLUSTER_MEMORY, rig.megabytesOfEach());
    }

    /** Each connection is a producer with a partition of its own. */
    void small(Clients clients, int connections, Measure cpu, Measure rate) {
        int each = scaled(SMALL_RECORDS) / connections;
        rig.withTopic(connections, Map.of(), topic -> {
            List<Sender> senders = Stream.generate(
                            () -> new Sender(clients.with(Sender.UNBATCHED), topic, Sender.SMALL))
                    .limit(connections)
                    .toList();
            Rig.Cost cost = rig.costOf(() -> Threads.atOnce(IntStream.range(0, connections)
                    .mapToObj(partition -> () -> senders.get(partition).send(each, index -> partition))));
            senders.forEach(Sender::close);
            sink.add(cpu, cost.cpuSeconds() * 1e6 / (each * connections));
            sink.add(rate, each * connections / cost.seconds());
        });
    }

    void reference(String acks, Measure cpu, Measure rate) {
        rig.withTopic(
                REFERENCE_PARTITIONS,
                Map.of("min.insync.replicas", "2"),
                topic -> report(
                        produce(rig.byCertificate().with("acks", acks), topic, REFERENCE_PARTITIONS), 1, cpu, rate));
    }

    /** The work is done when every replica has the records, whatever the producer waits for. */
    Rig.Cost produce(Clients clients, String topic, int partitions) {
        try (Sender sender = new Sender(clients.with(Sender.IN_LARGE_BATCHES), topic, Sender.LARGE)) {
            return rig.costOf(() -> {
                sender.send(scaled(LARGE_RECORDS), index -> index % partitions);
                Poll.eventually().pollInterval(Duration.ofMillis(10)).until(() -> rig.replicaLag(topic) == 0);
            });
        }
    }

    Rig.Cost consume(Clients clients, String topic) {
        TopicPartition partition = new TopicPartition(topic, 0);
        Map<String, Object> settings = clients.with("enable.metrics.push", false)
                .with("receive.buffer.bytes", -1)
                // The fetch past the end would else hold up the next read.
                .with("fetch.max.wait.ms", 1)
                .settings();
        try (Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(partition));
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            assertThat(end).isEqualTo(1 + scaled(LARGE_RECORDS));
            return rig.costOf(() -> {
                for (int read = 0; read < READS; read++) {
                    consumer.seek(partition, 1);
                    while (consumer.position(partition) < end) {
                        assertThat(consumer.poll(Duration.ofMinutes(1)).count()).isPositive();
                    }
                }
            });
        }
    }

    private void report(Rig.Cost cost, int times, Measure cpu, Measure rate) {
        double gigabytes = times * (double) scaled(LARGE_RECORDS) * Sender.LARGE / 1e9;
        sink.add(cpu, cost.cpuSeconds() / gigabytes);
        sink.add(rate, 1000 * gigabytes / cost.seconds());
    }

    private void steady() {
        rig.withTopic(2, Map.of(), topic -> {
            try (Sender quiet = new Sender(rig.byCertificate().with("linger.ms", 0), topic, Sender.SMALL);
                    Flood neighbour = new Flood(rig.first(), topic, NEIGHBOURS)) {
                DoubleSupplier p99 = () -> Statistics.quantile(
                        quiet.sendSteadily(scaled(STEADY_RATE * STEADY_SECONDS), STEADY_RATE, i -> 1), 0.99);
                sink.add(Measure.STEADY_P99, p99.getAsDouble());
                neighbour.offer(1, Duration.ZERO).join();
                CompletableFuture<Duration> noise = neighbour.offer(
                        scaled(NEIGHBOURS_RATE * STEADY_SECONDS), Duration.ofMillis(scaled(1000 * STEADY_SECONDS)));
                sink.add(Measure.NEIGHBOUR_P99, p99.getAsDouble());
                noise.join();
            }
        });
    }

    private int scaled(int amount) {
        return (int) Math.ceil(amount * scale);
    }
}
