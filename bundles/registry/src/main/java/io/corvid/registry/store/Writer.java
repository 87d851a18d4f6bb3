package io.corvid.registry.store;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes changes so that each is decided on everything before it, with no leader.
 *
 * <p>A node that wants to write makes a producer, which fences that of any other node. Each transaction begins with a
 * no-op, and the decision is made once the catalog has reached it. If another node writes in between, ours has been
 * fenced and its commit fails, however long it was paused. Readers see only what was committed.
 */
final class Writer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Writer.class);

    /** What Kafka's default limit leaves of a record. */
    private static final int LARGEST_VALUE = 1_000_000;

    private final SchemaTopic topic;
    private final Follower follower;
    private final Replay replay;
    private final Catalog catalog;
    private final Lock turn = new ReentrantLock(true);
    private volatile @Nullable Producer<byte[], byte[]> producer;
    private volatile boolean closed;
    private long revisionWritten;

    Writer(SchemaTopic topic, Follower follower, Replay replay, Catalog catalog) {
        this.topic = topic;
        this.follower = follower;
        this.replay = replay;
        this.catalog = catalog;
    }

    /** Returns when the changes are committed and in the catalog. */
    <T> Resolution<T> commit(Supplier<Resolution<T>> rule, Deadline deadline) throws InterruptedException {
        if (!turn.tryLock(deadline.nanosLeft(), NANOSECONDS)) {
            throw new Refusal(Code.TIMED_OUT, "Too many changes are waiting. Try again.");
        }
        try {
            if (catalog.revision() != revisionWritten) {
                // Another node has written since, and so has fenced this one.
                discard();
            }
            return persist(new Attempts<>(rule), deadline);
        } finally {
            revisionWritten = catalog.revision();
            turn.unlock();
        }
    }

    private <T> Resolution<T> persist(Attempts<T> attempts, Deadline deadline) throws InterruptedException {
        while (true) {
            long revision = catalog.revision();
            try {
                return attempts.next(claim());
            } catch (InterruptedException e) {
                discard();
                throw e;
            } catch (IOException
                    | ExecutionException
                    | TimeoutException
                    | KafkaException
                    | IllegalStateException
                    | UnusableTopicException e) {
                discard();
                String trouble = Troubles.describe(topic.partition().topic(), e);
                if (Troubles.lasts(e)) {
                    throw new Refusal(Code.STORE_FAILED, trouble);
                }
                LOG.debug("A write to the schemas is tried again", e);
                // Whoever fenced this node gets one write through, or both could fence each other for ever.
                follower.awaitUntil(
                        () -> catalog.revision() != revision,
                        Duration.ofMillis(ThreadLocalRandom.current().nextLong(1000, 2000)));
                if (closed || deadline.nanosLeft() < SchemaTopic.STEP.toNanos()) {
                    throw new Refusal(
                            Code.TIMED_OUT,
                            trouble + " The change may or may not be stored: try again. If this lasts, check that "
                                    + "the cluster has as many live brokers as "
                                    + "transaction.state.log.replication.factor asks for.");
                }
            }
        }
    }

    private Producer<byte[], byte[]> claim() throws IOException, ExecutionException, InterruptedException {
        Producer<byte[], byte[]> claimed = producer;
        if (claimed == null) {
            claimed = topic.newProducer();
            producer = claimed;
            claimed.initTransactions();
            topic.create();
        }
        return claimed;
    }

    private void discard() {
        Producer<byte[], byte[]> old = producer;
        producer = null;
        if (old != null) {
            old.close(Duration.ZERO);
        }
    }

    @Override
    public void close() {
        closed = true;
        discard();
    }

    /** The tries at one request. A commit that seemed to fail may have succeeded, which the next try finds out. */
    private final class Attempts<T> {
        private final Supplier<Resolution<T>> rule;
        private @Nullable Resolution<T> inDoubt;

        Attempts(Supplier<Resolution<T>> rule) {
            this.rule = rule;
        }

        Resolution<T> next(Producer<byte[], byte[]> writer)
                throws IOException, ExecutionException, TimeoutException, InterruptedException {
            writer.beginTransaction();
            long barrier = offsetOf(send(writer, Keys.NOOP, null));
            follower.await(barrier, SchemaTopic.STEP);
            if (follower.hasPassed(barrier)) {
                // No reader passes an open transaction, so it has been aborted, or the log has gone backwards.
                throw new IOException("another node has taken over, or the topic has lost records");
            }
            if (inDoubt != null && follower.sawWatched()) {
                abandon(writer);
                return inDoubt;
            }
            inDoubt = null;

            Resolution<T> resolution;
            List<Replay.Entry> entries;
            try {
                resolution = rule.get();
                entries = resolution.changes().stream()
                        .flatMap(change -> entriesOf(change).stream())
                        .toList();
            } catch (RuntimeException refused) {
                abandon(writer);
                throw refused;
            }
            if (entries.isEmpty()) {
                abandon(writer);
                return resolution;
            }

            List<Future<RecordMetadata>> sent = entries.stream()
                    .map(entry -> send(
                            writer,
                            entry.key().array(),
                            entry.value() == null ? null : entry.value().array()))
                    .toList();
            long last = offsetOf(sent.get(sent.size() - 1));
            follower.watch(last);
            inDoubt = resolution;
            writer.commitTransaction();
            follower.await(last + 1, SchemaTopic.STEP);
            return resolution;
        }
    }

    /** What another registry has stored can be soft-deleted whatever its size. */
    private List<Replay.Entry> entriesOf(Change change) {
        List<Replay.Entry> entries = replay.entriesOf(change);
        ByteBuffer value = entries.get(0).value();
        boolean stored = change instanceof Change.OfVersion of
                && of.version() != null
                && of.version().deleted();
        if (value != null && value.remaining() > LARGEST_VALUE && !stored) {
            throw new Refusal(
                    Code.TOO_LARGE,
                    "Register operation failed because schema is too large: its record has " + value.remaining()
                            + " bytes, and may have " + LARGEST_VALUE + ". Move parts of it into references.");
        }
        return entries;
    }

    private Future<RecordMetadata> send(Producer<byte[], byte[]> writer, byte[] key, byte @Nullable [] value) {
        return writer.send(new ProducerRecord<>(
                topic.partition().topic(), topic.partition().partition(), key, value));
    }

    private static long offsetOf(Future<RecordMetadata> sent)
            throws ExecutionException, TimeoutException, InterruptedException {
        return sent.get(SchemaTopic.STEP.toNanos(), NANOSECONDS).offset();
    }

    private void abandon(Producer<byte[], byte[]> writer) {
        try {
            writer.abortTransaction();
        } catch (KafkaException e) {
            discard();
        }
    }
}
