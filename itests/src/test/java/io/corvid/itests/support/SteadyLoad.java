package io.corvid.itests.support;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends numbered records with {@code acks=all} and idempotence until it is stopped, and remembers their fates. */
public final class SteadyLoad {
    private static final int MOST_IN_FLIGHT = 200;

    private final Clients clients;
    private final String topic;
    private final Duration pause;
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final Queue<Exception> failures = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Void> sender;
    private volatile boolean stopping;

    public SteadyLoad(Clients clients, String topic) {
        this(clients, topic, Duration.ofNanos(500_000));
    }

    /** The pause between two sends leaves the servers some CPU. */
    public SteadyLoad(Clients clients, String topic, Duration pause) {
        this.pause = pause;
        this.clients = clients;
        this.topic = topic;
        sender = CompletableFuture.runAsync(this::send, task -> {
            Thread thread = new Thread(task, "steady-load");
            thread.setDaemon(true);
            thread.start();
        });
    }

    private void send() {
        Semaphore room = new Semaphore(MOST_IN_FLIGHT);
        try (Producer<String, String> producer = clients.with("acks", "all").producer()) {
            for (int number = 0; !stopping; number++) {
                room.acquireUninterruptibly();
                String value = Integer.toString(number);
                producer.send(new ProducerRecord<>(topic, value, value), (stored, failure) -> {
                    if (failure == null) {
                        acknowledged.add(value);
                    } else {
                        failures.add(failure);
                    }
                    room.release();
                });
                LockSupport.parkNanos(pause.toNanos());
            }
        }
    }

    /** Waits until more records than can be in flight have been acknowledged from now on. */
    public void awaitProgress() {
        int goal = acknowledged.size() + 2 * MOST_IN_FLIGHT;
        Poll.eventually().until(() -> acknowledged.size() > goal);
    }

    /** Stops, whatever has become of the cluster, and returns what it has acknowledged. */
    public Set<String> stop() {
        stopping = true;
        sender.join();
        return acknowledged;
    }

    /** Stops, and checks that no send failed and that the topic holds each record exactly once, in order. */
    public void assertNothingLostOrRepeated() {
        stop();
        assertThat(failures).isEmpty();
        List<ConsumerRecord<String, String>> records = clients.records(topic);
        assertThat(records.size()).isEqualTo(acknowledged.size());
        assertThat(records.stream().map(ConsumerRecord::value).collect(toSet())).isEqualTo(acknowledged);
        records.stream()
                .collect(Collectors.groupingBy(
                        ConsumerRecord::partition,
                        Collectors.mapping(record -> Integer.valueOf(record.value()), Collectors.toList())))
                .values()
                .forEach(numbers -> assertThat(numbers).isSorted());
    }
}
