package io.corvid.itests.chaos;

/** Something in a history that must never happen. */
record Anomaly(Kind kind, String detail) {
    enum Kind {
        /** An acknowledged or committed record is missing from the final read, or from a replica. */
        LOST,
        DUPLICATED,
        /** A producer's records, or a reader's offsets, are out of order. */
        REORDERED,
        /** Two readers, or a reader and the producer, disagree on what an offset holds. */
        INCONSISTENT,
        /** A consumer passed over a record that others see. */
        SKIPPED,
        /** A record that nobody sent, or that was refused. */
        UNEXPECTED,
        ABORTED_READ,
        /** Only a part of a transaction whose end is unknown is visible. */
        TORN_TRANSACTION,
        FORBIDDEN_STORED,
        INVALID_STORED,
        /** An honest client got a final refusal. */
        WRONGLY_REFUSED,
        CHANGE_LOST,
        UNAUDITED,
        BROKEN_JOURNAL,
        SCHEMA_ID_REUSED
    }

    @Override
    public String toString() {
        return kind + ": " + detail;
    }
}
