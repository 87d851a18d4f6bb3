package io.corvid.registry.store;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replays the topic's committed records, on a thread of its own that starts when it is first waited for. */
final class Follower implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
    private static final Duration RETRY = Duration.ofSeconds(1);

    private final SchemaTopic topic;
    private final Replay replay;
    private @Nullable Consumer<byte[], byte[]> consumer;
    private @Nullable Thread thread;
    private long position;
    private volatile @Nullable String unusable;
    private volatile boolean closed;
    private volatile long watched = -1;
    private volatile long seen = -1;

    Follower(SchemaTopic topic, Replay replay) {
        this.topic = topic;
        this.replay = replay;
    }

    /** Returns when everything before the offset is in the catalog. */
    synchronized void await(long offset, Duration limit) throws IOException, TimeoutException, InterruptedException {
        if (thread == null && !closed) {
            Consumer<byte[], byte[]> reader = topic.newConsumer();
            consumer = reader;
            thread = new Thread(() -> follow(reader), "corvid-registry-follower");
            thread.setDaemon(true);
            thread.start();
        }
        boolean reached = awaitUntil(() -> position >= offset || unusable != null, limit);
        String why = unusable;
        if (why != null) {
            throw new UnusableTopicException(why);
        }
        if (!reached) {
            throw new TimeoutException("it has been read up to offset " + position + " of " + offset);
        }
    }

    /** The condition is tested whenever records have been read. */
    synchronized boolean awaitUntil(BooleanSupplier condition, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!condition.getAsBoolean() && !closed && deadline - System.nanoTime() > 0) {
            NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return condition.getAsBoolean();
    }

    synchronized boolean hasPassed(long offset) {
        return position > offset;
    }

    /** Call it before the record is committed. Only the last offset is watched. */
    void watch(long offset) {
        watched = offset;
    }

    boolean sawWatched() {
        return seen == watched;
    }

    private void follow(Consumer<byte[], byte[]> reader) {
        try {
            reader.assign(List.of(topic.partition()));
            reader.seekToBeginning(List.of(topic.partition()));
            while (!closed) {
                readOrPause(reader);
            }
        } catch (WakeupException | InterruptedException stopped) {
            LOG.debug("The schemas are no longer followed");
        } catch (OffsetOutOfRangeException e) {
            giveUp("has lost records, or was made anew. Restore it, and then restart the bundle registry.");
        } catch (UnusableTopicException e) {
            giveUp(String.valueOf(e.getMessage()));
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("The schemas cannot be followed", e);
            giveUp("could not be replayed: " + e + ". See the log, and restart the bundle registry.");
        } finally {
            reader.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private void readOrPause(Consumer<byte[], byte[]> reader) throws InterruptedException {
        TopicPartition partition = topic.partition();
        try {
            ConsumerRecords<byte[], byte[]> records = reader.poll(RETRY);
            for (ConsumerRecord<byte[], byte[]> record : records) {
                replay.read(record.key(), record.value(), record.offset(), record.timestamp());
                if (record.offset() == watched) {
                    seen = record.offset();
                }
            }
            OffsetAndMetadata next = records.nextOffsets().get(partition);
            advance(next != null ? next.offset() : reader.position(partition, SchemaTopic.STEP));
        } catch (WakeupException | OffsetOutOfRangeException e) {
            throw e;
        } catch (KafkaException e) {
            LOG.debug("The topic {} cannot be read at present: {}", partition.topic(), e.toString());
            awaitUntil(() -> false, RETRY);
        }
    }

    private synchronized void advance(long offset) {
        position = offset;
        notifyAll();
    }

    private synchronized void giveUp(String why) {
        unusable = why;
        notifyAll();
    }

    @Override
    public void close() {
        Thread running;
        synchronized (this) {
            closed = true;
            notifyAll();
            running = thread;
            if (consumer != null && unusable == null) {
                consumer.wakeup();
            }
        }
        try {
            if (running != null) {
                running.join(SchemaTopic.STEP.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
