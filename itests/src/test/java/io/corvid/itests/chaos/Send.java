package io.corvid.itests.chaos;

import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;

/** One record that a client tried to store. Its number is its key, and rises with each send. */
final class Send {
    /** What the record is, and so whether it may be stored. */
    enum Kind {
        HONEST,
        FORBIDDEN,
        INVALID
    }

    enum Fate {
        /** No answer came, or one that leaves it open. */
        UNKNOWN,
        ACKNOWLEDGED,
        REFUSED
    }

    final long number;
    final Kind kind;
    final TopicPartition partition;

    /** Or null. */
    final Transaction transaction;

    final long sentAt;

    private volatile Fate fate = Fate.UNKNOWN;
    private volatile long offset = -1;
    private volatile long answeredAt = Long.MAX_VALUE;
    private volatile String error = "";

    Send(long number, Kind kind, TopicPartition partition, Transaction transaction, long sentAt) {
        this.number = number;
        this.kind = kind;
        this.partition = partition;
        this.transaction = transaction;
        this.sentAt = sentAt;
    }

    Send acknowledge(long storedAt, long time) {
        offset = storedAt;
        answeredAt = time;
        fate = Fate.ACKNOWLEDGED;
        return this;
    }

    /** Only a verdict on the record or its sender proves that it was not stored. */
    Send fail(Exception cause) {
        error = cause.toString();
        if (cause instanceof InvalidRecordException || cause instanceof AuthorizationException) {
            fate = Fate.REFUSED;
        }
        return this;
    }

    Fate fate() {
        return fate;
    }

    long offset() {
        return offset;
    }

    /** In milliseconds. It is endless for a send that was never acknowledged. */
    long waited() {
        return answeredAt - sentAt;
    }

    @Override
    public String toString() {
        return "record %d (%s, to %s, sent at %d ms, %s%s%s)"
                .formatted(
                        number,
                        kind,
                        partition,
                        sentAt,
                        fate,
                        fate == Fate.ACKNOWLEDGED ? " at offset " + offset + " after " + waited() + " ms" : " " + error,
                        transaction == null ? "" : ", in " + transaction);
    }
}
