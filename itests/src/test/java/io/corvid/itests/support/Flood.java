package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.ProduceResponse;

/**
 * Offers a node requests at a set rate, whatever becomes of them. They are compressed and made beforehand, so that each
 * costs the node far more than the client.
 */
public final class Flood implements AutoCloseable {
    public static final String CLIENT_ID = "flood";
    public static final int RECORDS_EACH = 500;

    private static final MemoryRecords BATCH = MemoryRecords.withRecords(
            Compression.gzip().build(),
            new Random(1)
                    .longs(RECORDS_EACH)
                    .mapToObj(number ->
                            new SimpleRecord(Long.toString(number).repeat(200).getBytes(UTF_8)))
                    .toArray(SimpleRecord[]::new));

    private final List<Wire> wires;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong answered = new AtomicLong();
    private final AtomicLong throttled = new AtomicLong();
    private final String topic;

    public Flood(Server server, String topic, int connections) {
        this.topic = topic;
        wires = Stream.generate(() -> Wire.to(server, "SSL").as(CLIENT_ID))
                .limit(connections)
                .toList();
    }

    /** Each connection sends so many within that time. The future has the time when all are acknowledged. */
    public CompletableFuture<Duration> offer(int requestsEach, Duration within) {
        long start = System.nanoTime();
        return CompletableFuture.allOf(wires.stream()
                        .flatMap(wire -> {
                            Semaphore awaited = new Semaphore(0);
                            return Stream.<Runnable>of(
                                    () -> write(wire, requestsEach, start, within, awaited),
                                    () -> read(wire, requestsEach, awaited));
                        })
                        .map(task -> CompletableFuture.runAsync(task, threads))
                        .toArray(CompletableFuture[]::new))
                .thenApply(unused -> Duration.ofNanos(System.nanoTime() - start));
    }

    private void write(Wire wire, int requests, long start, Duration within, Semaphore awaited) {
        for (int i = 0; i < requests; i++) {
            LockSupport.parkNanos(start + within.toNanos() * i / requests - System.nanoTime());
            byte[] frame = wire.frame(Wire.produce(topic, -1, BATCH.slice(0, BATCH.sizeInBytes())));
            awaited.release();
            wire.write(frame);
        }
    }

    private void read(Wire wire, int requests, Semaphore awaited) {
        for (int i = 0; i < requests; i++) {
            assertThat(Unchecked.get(() -> awaited.tryAcquire(2, TimeUnit.MINUTES)))
                    .isTrue();
            ProduceResponse response = wire.receive();
            assertThat(response.errorCounts()).containsOnlyKeys(Errors.NONE);
            throttled.addAndGet(Integer.signum(response.throttleTimeMs()));
            answered.incrementAndGet();
        }
    }

    public long answered() {
        return answered.get();
    }

    public long throttled() {
        return throttled.get();
    }

    @Override
    public void close() {
        wires.forEach(Wire::reset);
        threads.shutdownNow();
    }
}
