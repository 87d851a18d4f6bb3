package io.corvid.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntUnaryOperator;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** One of Kafka's Java producers, which sends the same value again and again. Any failed send fails the benchmark. */
final class Sender implements AutoCloseable {
    static final int SMALL = 100;
    static final int LARGE = 10_000;

    /** With no batching, each record is a request. */
    static final Map<String, Object> UNBATCHED = Map.of("batch.size", 1, "linger.ms", 0, "buffer.memory", 200_000);

    /** A producer that lacks room for several batches of each of 20 partitions would send them nearly empty. */
    static final Map<String, Object> IN_LARGE_BATCHES =
            Map.of("batch.size", 2 << 20, "linger.ms", 100, "max.request.size", 5_000_000, "buffer.memory", 256 << 20);

    private final Producer<byte[], byte[]> producer;
    private final String topic;
    private final byte[] value;
    private final AtomicReference<Exception> failure = new AtomicReference<>();
    private final AtomicLong answered = new AtomicLong();

    /** It has connected, and written one record, when this returns. */
    Sender(Clients clients, String topic, int bytes) {
        this.topic = topic;
        producer = new KafkaProducer<>(
                clients.with("enable.metrics.push", false)
                        .with("send.buffer.bytes", -1)
                        .settings(),
                new ByteArraySerializer(),
                new ByteArraySerializer());
        value = new byte[bytes];
        new Random(bytes).nextBytes(value);
        send(1, index -> 0);
    }

    /** As fast as they are taken. It returns when all are acknowledged. */
    void send(int records, IntUnaryOperator partitionOf) {
        for (int i = 0; i < records; i++) {
            offer(partitionOf.applyAsInt(i), () -> {});
        }
        finish();
    }

    /**
     * Each record's milliseconds until it was acknowledged. They count from when it was due, so a send that the one
     * before it has held up is charged for that too.
     */
    double[] sendSteadily(int records, double perSecond, IntUnaryOperator partitionOf) {
        double[] millis = new double[records];
        long start = System.nanoTime();
        for (int i = 0; i < records; i++) {
            int index = i;
            long due = start + (long) (i * 1e9 / perSecond);
            for (long early = due - System.nanoTime(); early > 0; early = due - System.nanoTime()) {
                LockSupport.parkNanos(early);
            }
            offer(partitionOf.applyAsInt(i), () -> millis[index] = (System.nanoTime() - due) / 1e6);
        }
        finish();
        return millis;
    }

    long answered() {
        return answered.get();
    }

    private void offer(int partition, Runnable onAnswer) {
        producer.send(new ProducerRecord<>(topic, partition, null, value), (stored, error) -> {
            failure.compareAndSet(null, error);
            answered.incrementAndGet();
            onAnswer.run();
        });
    }

    private void finish() {
        producer.flush();
        assertThat(failure.get()).as("The first failed send").isNull();
    }

    @Override
    public void close() {
        producer.close();
    }
}
